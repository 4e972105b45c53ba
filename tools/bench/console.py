"""Time each page of the console on a large hub, and a post's way to a screen. Needs Chromium."""

import asyncio
import os
import shutil
import time
from pathlib import Path

from playwright.async_api import Page, async_playwright

from bench.client import Seat, require
from bench.figures import exit_if_out_of_bounds, median_ms, rounded, table
from bench.hub import AGORA, Hub, scratch_hub
from bench.seeding import MAIN, OPERATOR, SEATS, seeded

MESSAGES, TASKS, DONE, TURNS, FILES, ROUNDS = 100_000, 1000, 400, 2000, 200, 15
PAGE_MS, POST_MS = 150, 500
POST = "A post, until it is on the screen"
PAGES = {
    "Needs you": "",
    "Board": "tasks",
    "Done tasks": "tasks?state=done",
    "Dependencies": "tasks/graph",
    "A task": "tasks/task-1",
    "New task": "tasks/new",
    "Team": "team",
    "A seat": f"team/{SEATS[1]}",
    "Channels": "channels",
    "A channel": f"channels/{MAIN}",
    "A thread": f"channels/{MAIN}/threads/500",
    "Its members": f"channels/{MAIN}/about",
    "Its files": f"channels/{MAIN}/files",
    "A file": f"channels/{MAIN}/file?path=0.md",
    "Its differences": f"channels/{MAIN}/differences?path=0.md",
    "Its store": f"channels/{MAIN}/store",
    "Charter": "charter",
    "Search": "search?q=task",
    "Usage": "usage",
}
_SEEN = """text => new Promise(seen => new MutationObserver(() => {
    if (document.querySelector("#rows").textContent.includes(text)) seen(Date.now());
}).observe(document.body, {subtree: true, childList: true}))"""


async def set_to_work(hub: Hub, workers: list[Seat]) -> None:
    """All of it falls in the last day, so the first page's summary covers it."""
    tasks = [
        {"title": f"Task {n}", "key": f"k{n}", "needs": [f"k{n - 1}"] if n % 3 == 2 else []}
        for n in range(TASKS)
    ]
    await hub.call(workers[0], "POST", f"/channels/{MAIN}/task-imports", {"tasks": tasks})
    for number in range(DONE + len(workers)):
        worker = workers[number % len(workers)]
        task = (await hub.call(worker, "POST", "/me/tasks/take", {}))["task"]["id"]
        if number < DONE:
            await hub.call(worker, "POST", f"/tasks/{task}/finish", {"summary": "Done"})
    for number in range(TURNS):
        turn = {"cause": "work", "started_at": time.time() - 60, "seconds": 60, "outcome": "ok"}
        turn |= {"channel": MAIN, "task": f"task-{number % DONE + 1}", "tokens": {"input": 5000}}
        await hub.call(workers[number % len(workers)], "PUT", f"/turns/{number}", turn)
    for number in range(2 * FILES):
        file = {"content": "".join(f"Line {line * number}\n\n" for line in range(100))}
        await hub.call(workers[0], "PUT", f"/channels/{MAIN}/fs/{number % FILES}.md", file)


async def time_pages(hub: Hub, page: Page) -> dict[str, float]:
    """From the request to its last byte, with the browser's cookie."""
    cookie = "; ".join(f"{it['name']}={it['value']}" for it in await page.context.cookies())
    root, times = page.url, {}
    await page.goto("about:blank")
    for name, path in PAGES.items():
        samples = []
        for _ in range(5 if name == "Search" else ROUNDS):  # searches are rationed
            began = time.perf_counter()
            async with hub.session.get(root + path, headers={"Cookie": cookie}) as answer:
                body = await answer.read()
            samples.append(time.perf_counter() - began)
            require(answer.status == 200 and b"refusal" not in body, f"{path}: {answer.status}")
        times[name] = median_ms(samples)
    await page.goto(root + PAGES["A channel"])
    return times


async def time_posts(hub: Hub, page: Page, sender: Seat) -> float:
    samples = []
    for number in range(ROUNDS):
        seen = asyncio.create_task(page.evaluate(_SEEN, text := f"Timed post {number}."))
        await asyncio.sleep(0.5)
        began = time.time()
        await hub.post(sender, MAIN, text)
        samples.append(await seen / 1000 - began)
    return median_ms(samples)


async def measure() -> dict[str, float]:
    home = seeded(Path("~/.cache/agora-scale").expanduser(), MESSAGES)
    seats = {name: Seat(name, key) for name, key in home.keys().items()}
    async with scratch_hub(AGORA, home.database) as hub, async_playwright() as playwright:
        await hub.start()
        await set_to_work(hub, [seats[name] for name in SEATS[:20]])
        await hub.settle()
        program = os.environ.get("AGORA_TEST_CHROMIUM") or shutil.which("chromium")
        page = await (await playwright.chromium.launch(executable_path=program)).new_page()
        link = await hub.call(seats[OPERATOR], "POST", "/me/sign-in-links", {})
        await page.goto(f"{hub.url}/console/sign-in#{link['token']}")
        await page.get_by_role("button").click()
        await page.wait_for_selector("#needs")
        times = await time_pages(hub, page)
        return times | {POST: await time_posts(hub, page, seats[SEATS[0]])}


def main() -> None:
    times = asyncio.run(measure())
    print(table(["Page", "ms"], [[name, rounded(ms)] for name, ms in times.items()]))
    exit_if_out_of_bounds(
        name for name, ms in times.items() if ms > (POST_MS if name == POST else PAGE_MS)
    )


if __name__ == "__main__":
    main()
