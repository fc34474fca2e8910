# shellcheck shell=sh
# What the figures were measured on, and with.

echo '| what | which |'
echo '|---|---|'
row date "$(date -u +%F)"
row processor "$(sed -n '/^model name/{s/.*: //p;q;}' /proc/cpuinfo), $(nproc) cores, $(uname -m)"
row memory "$(awk '/^MemTotal/ { printf "%.0f GiB", $2 / 2^20 }' /proc/meminfo)"
row system "$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)"
row compiler "$(${CC:-cc} --version | sed -n 1p), \`${CFLAGS-}\`"
row program "$(./gcsolve --version | sed -n 1p)"
row 'load average at the start' "$(cut -d ' ' -f 1 /proc/loadavg)"
