/* The command line. */
#ifndef GCSOLVE_CLI_CLI_H
#define GCSOLVE_CLI_CLI_H

/* Runs one command, and returns the exit status. */
int cli_run(int argc, char **argv);

#endif
