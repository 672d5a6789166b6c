#!/bin/sh
# Gradescope runs this once, as root, to make the image. It has unpacked the archive into /autograder/source:
#
#     setup.sh, run_autograder    these two files
#     bin/dj-grade                from djc's archive of static binaries
#     suite/                      the cases
#     overlay/                    if wanted: files that replace the student's, such as a Makefile and headers
set -eu

apt-get update
apt-get install -y --no-install-recommends gcc libc6-dev make flex libfl-dev bison
useradd --system --no-create-home --shell /usr/sbin/nologin student
