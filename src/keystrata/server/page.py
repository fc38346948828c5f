"""The page at /, put together from its files and those that it shares with the report."""

from pathlib import Path
from string import Template

from keystrata.output.page import STYLE_FILE

_OWN, _SHARED = Path(__file__).with_name("assets"), STYLE_FILE.parent
_STYLES = (STYLE_FILE, _OWN / "page.css")
_SCRIPTS = (
    *(_SHARED / f"{name}.js" for name in ("parts", "exports")),
    *(_OWN / f"{name}.js" for name in ("requests", "result", "form")),
)
_POLICY = (
    "default-src 'none'; connect-src 'self'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


def build_page() -> tuple[str, dict[str, str]]:
    """The page, and the headers to send it with."""
    template, style, script = (
        "\n".join(file.read_text(encoding="utf-8") for file in files)
        for files in ([_OWN / "page.html"], _STYLES, _SCRIPTS)
    )
    page = Template(template).substitute(style=style, script=script)
    return page, {"Content-Security-Policy": _POLICY}
