#!/bin/sh
# Runs a throw-away PostgreSQL on loopback, for the tests and the benchmarks.
#
#   scripts/postgres.sh start DIR [PORT]   create it if need be, start it, print its URL
#   scripts/postgres.sh restart DIR        stop it abruptly, as a crash would, and start it again
#   scripts/postgres.sh halt DIR           stop it abruptly and keep its data
#   scripts/postgres.sh stop DIR           stop it and delete DIR
#
# PG_BIN names the folder that holds initdb and pg_ctl, if they are not on the PATH.
# PG_FSYNC=off makes a new server quicker by never flushing: fine for tests, wrong for a benchmark.
# The server asks for no password, so keep nothing of value in it.
set -eu

usage() {
  echo "usage: $0 start DIR [PORT] | restart DIR | halt DIR | stop DIR" >&2
  exit 2
}

[ $# -ge 2 ] || usage
action=$1
dir=$2
case $dir in /*) ;; *) dir=$PWD/$dir ;; esac
bin=${PG_BIN:-$(dirname "$(command -v pg_ctl || echo .)")}
if [ ! -x "$bin/pg_ctl" ]; then
  echo "pg_ctl was not found: set PG_BIN to the folder that holds it." >&2
  exit 1
fi

# PostgreSQL refuses to run as root.
run() {
  program=$bin/$1
  shift
  if [ "$(id -u)" = 0 ]; then
    (cd / && setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$program" "$@")
  else
    "$program" "$@"
  fi
}

create() {
  mkdir -p "$dir"
  if [ -n "$(ls -A "$dir")" ]; then
    echo "$dir is not empty: name a new folder." >&2
    exit 1
  fi
  if [ "$(id -u)" = 0 ]; then chown nobody "$dir"; fi
  # A linguistic collation is what most hosts default to, and it orders paths unlike bytes.
  run initdb -D "$dir/data" -U acervo -A trust -E UTF8 --no-sync \
    --locale=C --locale-provider=icu --icu-locale=en-US >/dev/null
  echo "$1" >"$dir/port"
  cat >>"$dir/data/postgresql.conf" <<CONF
listen_addresses = '127.0.0.1'
port = $1
unix_socket_directories = ''
max_connections = 200
fsync = ${PG_FSYNC:-on}
CONF
}

running() { run pg_ctl -D "$dir/data" status >/dev/null 2>&1; }
halt() { if running; then run pg_ctl -D "$dir/data" -m immediate -w stop >/dev/null; fi; }

start() {
  if ! running && ! run pg_ctl -D "$dir/data" -l "$dir/log" -w start >/dev/null </dev/null; then
    tail "$dir/log" >&2
    exit 1
  fi
  echo "postgres://acervo@127.0.0.1:$(cat "$dir/port")/postgres"
}

case $action in
start) [ -f "$dir/port" ] || create "${3:-54329}"; start ;;
restart) halt; start ;;
halt) halt ;;
stop) if [ -f "$dir/port" ] && [ -f "$dir/data/PG_VERSION" ]; then halt; rm -rf "$dir"; fi ;;
*) usage ;;
esac
