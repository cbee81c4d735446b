import subprocess
import sys
from pathlib import Path


def test_installs_from_its_folder_and_needs_only_the_standard_library(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path, Path(__file__).parent.parent], check=True)

    # -S leaves out site-packages.
    subprocess.run([sys.executable, "-S", "-c", "import crivo"], cwd=tmp_path, check=True)
    assert (tmp_path / "crivo" / "py.typed").exists()
