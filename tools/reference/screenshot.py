"""`python -m reference.screenshot` takes the console's picture anew. It needs Playwright."""

import importlib
import os
import tempfile
from pathlib import Path

PICTURE = Path(__file__).parents[2] / "docs/console.png"


def main() -> None:
    # By name, since the test kit has no types.
    browser, busy_team, console = (
        importlib.import_module(f"testkit.{name}") for name in ("browser", "busy_team", "console")
    )
    with tempfile.TemporaryDirectory() as home, browser.chromium() as chromium:
        os.environ["AGORA_HOME"] = home
        hub = console.HubWithConsole(Path(home))
        try:
            team = busy_team.gather(hub, hub.seat("boss", operator=True))
            context = chromium.new_context(viewport={"width": 1280, "height": 592})
            browser.signed_in(context, team.boss).screenshot(path=PICTURE)
        finally:
            hub.stop()


if __name__ == "__main__":
    main()
