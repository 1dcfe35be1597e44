"""Unpack an MLIR that only Debian's unstable or experimental suite has, into tdconv's cache.

    python tools/get_debian_mlir.py 23

This is how the tests get a version that conda-forge lacks. It needs Debian and no root, and it
installs nothing: the programs run on the newer C library that is unpacked beside them.
"""

import getpass
import os
import shutil
import subprocess
import sys
import sysconfig

from tdconv import toolchain
from tdconv.toolchain.cache import build_once, toolchains_dir

SUITES = "unstable", "experimental"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
PROGRAMS = "mlir-opt mlir-translate mlir-tblgen mlir-runner llvm-tblgen llvm-link llvm-mc llc opt"


def debian_mirror():
    """The mirror that this machine uses for Debian's own packages."""
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    sources = subprocess.check_output(command, text=True).split() if shutil.which("apt-get") else []
    mirror = next((source for source in sources if source.endswith("/debian/")), None)
    return mirror or sys.exit("error: this needs Debian; elsewhere, put that MLIR's bin on PATH")


def download(major, work):
    """The packages of the version and all that they need, as if nothing were installed."""
    for folder in ("lists/partial", "archives/partial"):
        (work / folder).mkdir(parents=True)
    (work / "status").touch()
    lines = (f"deb [signed-by={KEYRING}] {debian_mirror()} {suite} main\n" for suite in SUITES)
    (work / "sources.list").write_text("".join(lines))
    settings = {
        "Dir::Cache": work,
        "Dir::State::lists": work / "lists",
        "Dir::State::status": work / "status",
        "Dir::Etc::sourcelist": work / "sources.list",
        "Dir::Etc::sourceparts": os.devnull,
        "Debug::NoLocking": "true",
        "APT::Sandbox::User": getpass.getuser(),
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    wanted = f"mlir-{major}-tools", f"libmlir-{major}-dev", f"llvm-{major}"
    for command in (
        ["update"],
        ["install", "--download-only", "--no-install-recommends", *wanted],
        ["download", f"llvm-{major}-dev"],  # For its headers, without all that it depends on.
    ):
        subprocess.run([*apt, *command], cwd=work / "archives", stdout=sys.stderr, check=True)
    return sorted((work / "archives").glob("*.deb"))


def unpack(package, root):
    with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE) as deb:
        subprocess.run(["tar", "-xC", root, "--exclude=*.a"], stdin=deb.stdout, check=True)


def write_script(path, command):
    path.write_text(f'#!/bin/sh\nroot="${{0%/*}}/../root"\nexec {command}\n')
    path.chmod(0o755)


def lay_out(major, prefix):
    """Makes `prefix` look like an install. Its links are relative, so it can be moved."""
    root, llvm = prefix / "root", f"usr/lib/llvm-{major}"
    system = f"usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    loader = next((root / system).glob("ld-linux*")).name
    for folder in ("bin", "include"):
        (prefix / folder).mkdir()
    links = {
        prefix / "lib": root / llvm / "lib",
        prefix / "include/mlir": root / llvm / "include/mlir",
        prefix / "include/mlir-c": root / llvm / "include/mlir-c",
        prefix / "include/llvm": root / f"usr/include/llvm-{major}/llvm",
        prefix / "include/llvm-c": root / f"usr/include/llvm-c-{major}/llvm-c",
        # An oracle's linker finds the libraries that libMLIR needs beside it.
        **{root / llvm / "lib" / each.name: each for each in (root / system).glob("*.so.*")},
    }
    for link, target in links.items():
        if not os.path.lexists(link):
            link.symlink_to(os.path.relpath(target, link.parent))
    run = f'"$root/{system}/{loader}" --library-path "$root/{system}:$root/{llvm}/lib"'
    for name in PROGRAMS.split():
        write_script(prefix / "bin" / name, f'{run} "$root/{llvm}/bin/{name}" "$@"')
    linking = f'-Wl,--dynamic-linker="$root/{system}/{loader}",-rpath,"$root/{system}"'
    write_script(prefix / "bin/c++", f'c++ "$@" {linking}')


def main(major):
    def fill(prefix):
        print(f"Unpacking MLIR {major} from Debian", file=sys.stderr)
        (prefix / "root").mkdir()
        for package in download(major, prefix / "downloads"):
            unpack(package, prefix / "root")
        shutil.rmtree(prefix / "downloads")
        lay_out(major, prefix)

    def is_there():
        return toolchain.find(major, programs=True) is not None

    build_once(toolchains_dir() / f"mlir-{major}-debian", fill, is_there)


if __name__ == "__main__":
    main(*sys.argv[1:])
