"""Installs one conda-forge package into a prefix with py-rattler: install.py SPEC PREFIX."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(spec: str, prefix: str) -> None:
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2]))
    # The library's worker threads can crash an orderly shutdown of the interpreter.
    os._exit(0)
