#!/usr/bin/env bash
# Makes the source package of the working tree, and has the project in project/ get oclpp by each route.
# $CXX builds everything, except that $OCLPP_SCENARIO_CXX, if set, builds the scenarios. Every path holds a space.
set -uo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
work=$(mktemp -d -t 'oclpp packaging.XXXXXX') || exit
prefix="$work/moved prefix"
compiler=${CXX:-g++}
read -ra scenario_compiler <<<"${OCLPP_SCENARIO_CXX:-$compiler}"
mkdir "$work/objects" && cp "$here/compile_once.py" "$work/" || exit
# A version manager's shim would cost more than most of the compiler's runs.
python=$(python3 -c 'import sys; print(sys.executable)')
export CXX="'$python' -S '$work/compile_once.py' '$work/objects' $compiler" OCLPP_CACHE_DIR=$work/cache
export CMAKE_CXX_COMPILER_LAUNCHER="$python;-S;$work/compile_once.py;$work/objects"
# Git must behave the same for every user, and inside a hook.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
# Every build of the library has these, so that it is compiled once.
quick=(--buildtype=plain -Dunity=on -Dunity_size=1000 -Dwerror=true)

fail() { echo "$*"; exit 1; }
expect_equal() { [[ $1 == "$2" ]] || fail "got '$1', but expected '$2'"; }
expect_output() { expect_equal "$(timeout 300 "$1" || echo "status $?")" "$2"; }
expect_linked() {
    local kind=static
    [[ $(objdump -p "$1") != *NEEDED*liboclpp.so.* ]] || kind=shared
    expect_equal "$kind" "$2"
}

enter_project() {
    cp -r "$here/project" "$work/$1"
    cd "$work/$1" || exit
}

# edit FILE TEXT: as a user would, later than the last build even where the file system's clock is coarse.
edit() {
    touch built
    until [[ $1 -nt built ]]; do echo "$2" >"$1" && sleep 0.01; done
}

# build_and_run KIND COMMAND...: the command must build build/app, and again when a kernel's headers change.
build_and_run() {
    "${@:2}"
    expect_linked build/app "$1"
    expect_output build/app 21
    edit 'kernels/scale factor.h' '#define FACTOR 3'
    "${@:2}"
    expect_output build/app 31
    touch built
    "${@:2}"
    [[ ! build/app -nt built ]] || fail "the program was built again, though nothing had changed"
}

# Commits the files as they are now to a repository of our own, which leaves the checkout's alone.
source_package() {
    git init --quiet --bare --initial-branch=main "$work/oclpp.git"
    local git=(git -C "$root" --git-dir="$work/oclpp.git" --work-tree=. -c user.name=test -c user.email=)
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --message 'The working tree'
    git clone --quiet "$work/oclpp.git" "$work/clone"
    cd "$work/clone" || exit
    meson setup build --wrap-mode=nodownload
    meson dist -C build --no-tests --formats gztar
    mv build/meson-dist/oclpp-*.tar.gz "$work/oclpp.tar.gz"
}

install_from_package() {
    mkdir "$work/package"
    cd "$work/package" || exit
    tar -xf ../oclpp.tar.gz --strip-components=1
    meson setup build "${quick[@]}" --prefix "$work/prefix" --libdir lib -Ddefault_library=both -Dcli=enabled \
        -Dpkgconfig.relocatable=true --wrap-mode=nofallback
    meson install -C build
    # Nothing installed may depend on the build, or on where it was put.
    mv "$work/prefix" "$prefix"
    cd "$work" || exit
    rm -r package
}

# with_flags OPTIONS COMMAND...: runs the command with pkg-config's flags, in which spaces are escaped, added.
with_flags() {
    local flags
    # shellcheck disable=SC2086 # The options are several words.
    flags=$(pkg-config $1 oclpp)
    xargs "${@:2}" <<<"$flags"
}

pkg_config() {
    enter_project pkg-config
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    local cxx
    read -ra cxx <<<"$compiler"
    oclpp embed kernels/scale.cl -I kernels/include -o scale.cl.hpp
    with_flags --cflags "${cxx[@]}" -std=c++20 -c main.cpp
    with_flags --libs "${cxx[@]}" main.o -o shared "-Wl,-rpath,$prefix/lib"
    with_flags '--libs --static' "${cxx[@]}" main.o -o static -Wl,--as-needed,-Bstatic -loclpp -Wl,-Bdynamic
    for kind in shared static; do
        expect_linked $kind $kind
        expect_output ./$kind 21
    done
}

scenarios() {
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    for scenario in "$root"/tests/scenarios/programs/*.cpp; do
        echo "$scenario"
        with_flags '--cflags --libs' "${scenario_compiler[@]}" -std=c++20 -Wall -Wextra -Wpedantic -Werror \
            "$scenario" -o scenario "-Wl,-rpath,$prefix/lib"
        timeout 300 ./scenario
    done
}

meson_installed() {
    enter_project meson
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    meson setup build
    build_and_run shared ninja -C build
}

cmake_shared() {
    enter_project cmake-shared
    CXX=$compiler cmake -B build -G 'Unix Makefiles' -DCMAKE_PREFIX_PATH="$prefix"
    build_and_run shared cmake --build build
}

cmake_static() {
    enter_project cmake-static
    CXX=$compiler cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -Doclpp_USE_STATIC_LIBS=ON
    build_and_run static cmake --build build
}

cmake_versions() {
    cd "$work/cmake-shared" || exit
    local version request
    version=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --modversion oclpp)
    for request in "$version EXACT:1" "0.0.1...$version:1" "0.0.1...<$version:0" "$version.1:0" 1000:0; do
        printf 'find_package(oclpp %s QUIET)\nif(NOT oclpp_FOUND EQUAL %s)\n  message(FATAL_ERROR "%s")\nendif()\n' \
            "${request%:*}" "${request#*:}" "$request" >>CMakeLists.txt
    done
    CXX=$compiler cmake build
}

# as_subproject KIND: with subprojects/oclpp.wrap on standard input.
as_subproject() {
    enter_project "subproject-$1"
    mkdir -p subprojects/packagefiles
    cp "$work/oclpp.tar.gz" subprojects/packagefiles/
    cat >subprojects/oclpp.wrap
    meson setup build "${quick[@]}" -Doclpp:werror=true -Doclpp:default_library="$1" --force-fallback-for=oclpp
    ! grep -iE 'dependency (gtest|gmock|stb|benchmark)|rapidcheck' build/meson-logs/meson-log.txt ||
        fail "a subproject looked for what only its tests and examples need"
    build_and_run "$1" ninja -C build
}

subproject_from_git() {
    local url=file://${work// /%20}/oclpp.git
    as_subproject shared <<END
[wrap-git]
url = $url
revision = main
depth = 1

[provide]
dependency_names = oclpp
END
}

subproject_from_package() {
    as_subproject static <<END
[wrap-file]
directory = $(tar -tf "$work/oclpp.tar.gz" | sed -n '1s|/.*||p')
source_filename = oclpp.tar.gz

[provide]
dependency_names = oclpp
END
}

logged() { (set -e; cd "$work"; "$1") >"$work/$1.log" 2>&1; }

passed=0 failed=0
check() {
    local TIMEFORMAT='%0R s; CPU %0U + %0S s'
    { time logged "$1"; } 2>"$work/time"
    # shellcheck disable=SC2181 # Testing the subshell directly would switch its `set -e` off.
    if (($? == 0)); then
        echo "packaging: $1 passed ($(<"$work/time"))"
        ((++passed))
    else
        echo "FAILED: packaging: $1"
        tail -n 60 "$work/$1.log" | sed 's/^/    /'
        ((++failed))
    fi
}

check source_package
((failed)) || check install_from_package
if ((!failed)); then
    for route in pkg_config scenarios meson_installed cmake_shared cmake_static cmake_versions subproject_from_git \
        subproject_from_package; do
        check "$route"
    done
fi
echo "$passed passed, $failed failed"
((!failed)) || fail "the projects are left in $work"
rm -rf "$work"
