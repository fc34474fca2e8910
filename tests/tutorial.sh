#!/bin/sh
# Runs the commands of the tutorial, and compares their output with what it shows.
here=$(dirname "$0")
exec "$here/doc-examples.sh" "$here/../docs/tutorial.md"
