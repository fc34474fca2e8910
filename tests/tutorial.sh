#!/bin/sh
# Runs the commands of the tutorial, and compares their output with what it shows. Neither they nor
# the README's may draw a warning.
here=$(dirname "$0")
"$here/doc-examples.sh" "$here/../docs/tutorial.md" &&
    "$here/doc-examples.sh" --no-warning "$here/../docs/tutorial.md" "$here/../README.md"
