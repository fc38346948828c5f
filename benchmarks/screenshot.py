"""The README's picture of the HTML output: python -m benchmarks.screenshot PICTURE"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import COMMAND, EXAMPLE

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        output = Path(folder, "page.html")
        flags = ["--top-k", "5", "--output", output]
        subprocess.run([*COMMAND, "extract", "tickets.csv", *flags], cwd=EXAMPLE.parent, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 720})
        page.goto(output.as_uri())
        page.screenshot(path=sys.argv[1])
