# Finds the programs that ./run needs, and installs missing ones into .prepage, without root.

tools=$state/tools
# Debian keeps these servers off the PATH.
PATH=$PATH:$tools/bin$(printf ':%s' /usr/sbin /usr/lib/postgresql/*/bin)

# Ends the run unless every program can be had.
need() {
  for program; do obtain "$program" || exit 1; done
}

# Goes on without a program that cannot be had; only what uses it is lost.
want() {
  for program; do obtain "$program" || say "going on without $program"; done
}

obtain() {
  local program=$1 conda=$1 debian=$1
  type -P "$program" >/dev/null && return
  case $program in
    redis-cli) conda=redis-server debian=redis-tools ;;
    duckdb) conda=duckdb-cli ;;
    postgres | initdb | psql) conda=postgresql debian=postgresql ;;
    chromium) conda= ;;
    mariadbd) conda= debian=mariadb-server-core ;;
  esac
  say "installing $program into $tools"
  mkdir -p "$tools/bin"
  { [[ $conda ]] && from_conda_forge "$program" "$conda" || from_debian "$program" "$debian"; } \
    >"$tools/$program.log" 2>&1 </dev/null && return
  say "could not install $program (see $tools/$program.log)." \
    "Put it on the PATH: it is in the package $debian of Debian${conda:+, or $conda of conda-forge}."
  return 1
}

from_conda_forge() {
  local program=$1 prefix=$tools/conda/$2
  [[ -x $prefix/bin/$program ]] ||
    micromamba create --yes --root-prefix "$tools/conda" --prefix "$prefix" \
      --override-channels --channel conda-forge "$2" || return
  ln -sf "$prefix/bin/$program" "$tools/bin/"
}

# Only unpacks the package and its missing libraries, so no system service is set up or started.
from_debian() {
  local program=$1 apt=$tools/apt tree=$tools/debian package place
  local options=(-o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o Debug::NoLocking=true)
  mkdir -p "$apt/lists/partial" "$apt/archives/partial"
  apt-get "${options[@]}" update &&
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends "$2" || return
  for package in "$apt"/archives/*.deb; do dpkg-deb --extract "$package" "$tree" || return; done
  local libraries=("$tree"/usr/lib/*-linux-*)
  # The chromium in bin is a script that knows only the installed paths.
  for place in "$tree"/usr/{lib/chromium,bin,sbin,lib/postgresql/*/bin}; do [[ -x $place/$program ]] && break; done
  [[ -x $place/$program ]] || return
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
    "${libraries[0]}" "$place/$program" >"$tools/bin/$program"
  chmod +x "$tools/bin/$program"
}
