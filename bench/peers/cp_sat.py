"""Solves integer programs from bench/model with CP-SAT, on one thread.

usage: cp_sat.py SECONDS MODEL.lp...
       cp_sat.py --version

Prints a line for each model: the status, the objective or -, and the CPU seconds of the search.
Reading the model is not counted. Every variable is whole, as CP-SAT has no others.
"""

import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import ortools  # type: ignore
from ortools.sat.python import cp_model  # type: ignore

# CP-SAT wants a finite domain. This one is for a variable that the model leaves open.
UNBOUNDED = 2**40
SECTIONS = ("Minimize", "Subject To", "Bounds", "General", "Binary", "End")
RELATIONS = ("<=", ">=", "=")
STATUSES = {cp_model.OPTIMAL: "optimal", cp_model.INFEASIBLE: "infeasible"}
STOPPED = "stopped"
DEFAULT_LP, FULL_LP = 1, 2

Terms = dict[str, int]


@dataclass
class Program:
    objective: Terms
    constraints: list[tuple[Terms, str, int]] = field(default_factory=list)
    upper_bounds: dict[str, int] = field(default_factory=dict)


def read_sections(path: Path) -> dict[str, list[str]]:
    """The words of each section of an LP file."""
    sections: dict[str, list[str]] = {name: [] for name in SECTIONS}
    words: list[str] = []
    for line in path.read_text().splitlines():
        if line in sections:
            words = sections[line]
        else:
            words += line.split()
    return sections


def read_terms(words: list[str]) -> Terms:
    terms: Terms = {}
    factor = 1
    for word in words:
        if word == "-":
            factor = -factor
        elif word[0].isalpha():
            terms[word] = terms.get(word, 0) + factor
            factor = 1
        elif word != "+":
            factor *= int(word)
    return terms


def read_program(path: Path) -> Program:
    """Reads the part of the LP format that bench/model writes."""
    sections = read_sections(path)
    program = Program(read_terms(sections["Minimize"][1:]))
    words = sections["Subject To"]
    start = 0
    for at, word in enumerate(words):
        if word in RELATIONS:
            program.constraints.append((read_terms(words[start:at]), word, int(words[at + 1])))
            start = at + 2
    bounds = sections["Bounds"]  # each is 0 <= NAME <= NUMBER
    program.upper_bounds.update(zip(bounds[2::5], map(int, bounds[4::5]), strict=True))
    program.upper_bounds.update(dict.fromkeys(sections["Binary"], 1))
    return program


def build_model(program: Program) -> cp_model.CpModel:
    model = cp_model.CpModel()
    variables: dict[str, cp_model.IntVar] = {}

    def total(terms: Terms) -> cp_model.LinearExpr:
        for name in terms:
            if name not in variables:
                most = program.upper_bounds.get(name, UNBOUNDED)
                variables[name] = model.NewIntVar(0, most, name)
        return cp_model.LinearExpr.WeightedSum([variables[n] for n in terms], list(terms.values()))

    model.Minimize(total(program.objective))
    for terms, relation, side in program.constraints:
        low = cp_model.INT_MIN if relation == "<=" else side
        high = cp_model.INT_MAX if relation == ">=" else side
        model.AddLinearConstraint(total(terms), low, high)
    return model


@dataclass
class Outcome:
    status: str
    objective: int | None
    seconds: float


def solve(model: cp_model.CpModel, seconds: float, linearization: int) -> Outcome:
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.linearization_level = linearization
    solver.parameters.max_time_in_seconds = seconds
    start = time.process_time()
    status = solver.Solve(model)
    spent = time.process_time() - start
    if status == cp_model.MODEL_INVALID:
        sys.exit(f"cp_sat.py: {model.Validate()}")
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    objective = round(solver.ObjectiveValue()) if found else None
    return Outcome(STATUSES.get(status, STOPPED), objective, spent)


def solve_both_ways(model: cp_model.CpModel, seconds: float) -> Outcome:
    """Neither the default LP nor the full one is the quicker on all rows, so the better counts."""
    outcomes = [solve(model, seconds, FULL_LP), solve(model, seconds, DEFAULT_LP)]
    return min(outcomes, key=lambda outcome: (outcome.status == STOPPED, outcome.seconds))


def main(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        print(".".join(ortools.__version__.split(".")[:2]))
    elif len(arguments) < 2:
        sys.exit(__doc__)
    else:
        for path in arguments[1:]:
            best = solve_both_ways(build_model(read_program(Path(path))), float(arguments[0]))
            objective = "-" if best.objective is None else best.objective
            print(best.status, objective, f"{best.seconds:.6f}")


if __name__ == "__main__":
    main(sys.argv[1:])
