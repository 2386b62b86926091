# The Redis that ./run uses when it is given none: on loopback, in memory, up until ./run stop.
# Its password is in a folder that only its owner can open, and never among a process's arguments.

redis=$state/redis

use_private_redis() {
  private_redis_is_up || locked start_private_redis
  private_redis=redis://127.0.0.1:$(<"$redis/port")
  # In the URI, the password goes to no other Redis that a job file may name.
  export PREPAGE_REDIS=${private_redis/:\/\//://:$(<"$redis/password")@}
  say "the default Redis is the private one at $private_redis, whose password is in $redis/password;" \
    "./run stop ends it"
}

# After a reboot the noted id may be another process's, so the server has to confirm it.
private_redis_is_up() {
  [[ -s $redis/pid && -s $redis/port && -s $redis/password ]] || return 1
  local pid line
  pid=$(<"$redis/pid")
  kill -0 "$pid" 2>/dev/null || return 1
  {
    printf 'AUTH %s\r\nINFO server\r\nQUIT\r\n' "$(<"$redis/password")" >&3
    while read -r -t 10 line <&3; do
      [[ $line == "process_id:$pid"$'\r' ]] && return
    done
  } 2>/dev/null 3<>"/dev/tcp/127.0.0.1/$(<"$redis/port")"
  return 1
}

start_private_redis() {
  private_redis_is_up && return
  need redis-server
  mkdir -p "$redis"
  chmod 700 "$redis"
  (
    umask 077
    od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >"$redis/password"
    echo "requirepass $(<"$redis/password")" >"$redis/conf"
  )
  local attempt tenths
  for attempt in 1 2 3 4 5; do
    rm -f "$redis/pid" "$redis/log"
    echo $((20000 + RANDOM % 10000)) >"$redis/port"
    LC_ALL=C redis-server "$redis/conf" --bind 127.0.0.1 --port "$(<"$redis/port")" --save '' --daemonize yes \
      --dir "$redis" --pidfile "$redis/pid" --logfile "$redis/log" >&2
    for tenths in {1..200}; do
      private_redis_is_up && return
      grep -qs 'already in use' "$redis/log" && continue 2
      sleep 0.1
    done
    break
  done
  die "the private Redis did not start; see $redis/log"
}

stop_private_redis() {
  private_redis_is_up || { say "the private Redis is not running" && return; }
  kill "$(<"$redis/pid")"
  while private_redis_is_up; do sleep 0.1; done
  say "stopped the private Redis"
}
