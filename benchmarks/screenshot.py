"""The pictures of the report in the README and its page: python -m benchmarks.screenshot FOLDER"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import COMMAND, EXAMPLE

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 800}, device_scale_factor=1.5)
        for name, style in (("page", "blend"), ("phrase", "statements")):
            output = Path(folder, f"{name}.html")
            flags = ["--style", style, "--group-by", "product", "--date-column", "date"]
            reviews = EXAMPLE.with_name("reviews.csv")
            subprocess.run([*COMMAND, "summarize", reviews, *flags, "--output", output], check=True)
            page.goto(output.as_uri())
            if name == "phrase":
                page.locator("#phrases .bar-row").first.click()
            page.screenshot(path=Path(sys.argv[1], f"{name}.png"))
