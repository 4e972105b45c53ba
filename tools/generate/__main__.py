"""`python -m generate` rewrites the generated files; `--check` only says if they are stale."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from generate.asyncapi import standalone
from generate.bundle import Bundle, SpecError, bundle, load
from generate.client import ClientProject
from generate.lint import complaints
from generate.models import write_models
from generate.operations import TEMPLATES
from generate.portable import portable

ROOT = Path(__file__).parents[2]
NOTICE = "Generated from spec/ by `nox -s generate`. Do not edit."
HEADERS = {".py": f"# {NOTICE}\n", ".md": f"<!-- {NOTICE} -->\n"}
PAGES = ("docs/reference/client.md", "docs/reference/http.md", "docs/reference/limits.md")


def generate(spec: Bundle, root: Path) -> None:
    package = root / "generated" / "agora_generated"
    client = ClientProject(spec)
    environment = client.environment()

    def write(target: Path, text: str) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(HEADERS[target.suffix] + text, encoding="utf-8")

    def render(template: str, target: Path, **values: object) -> None:
        values |= {"spec": spec.document, "home": spec.domain_of_schema}
        write(target, environment.get_template(template).render(values))

    for path, text in client.build().items():
        write(package / path, text)
    for name in ("limits", "codes", "extensions"):
        render(f"{name}.py.jinja", package / f"{name}.py")
    for domain, operations in client.domains.items():
        used = sorted(
            set().union(*(o.type_names() for o in operations)) & spec.domain_of_schema.keys()
        )
        target = package / "server" / f"{domain}.py"
        render("server.py.jinja", target, domain=domain, operations=operations, used=used)
    render("routes.py.jinja", package / "server" / "__init__.py")
    render("handlers_exist.py.jinja", root / "generated" / "handlers_exist.py")
    for page in PAGES:
        render(f"{Path(page).name}.jinja", root / page)
    write_models(spec, package / "models")
    render("models.py.jinja", package / "models" / "__init__.py")
    for name in ("bases.py", "runtime.py"):
        write(package / name, (TEMPLATES / name).read_text(encoding="utf-8"))
    for empty in ("__init__.py", "calls/__init__.py", "py.typed"):
        (package / empty).touch()
    published = portable(spec)
    for target, document in (
        (root / "openapi.json", published.document),
        (package / "openapi.json", published.document),
        (package / "asyncapi.json", standalone(load(ROOT / "spec/asyncapi.yaml"), published)),
    ):
        target.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", "utf-8")
    _tidy(root)


def _tidy(root: Path) -> None:
    first_party = "lint.isort.known-first-party = ['agora_generated', 'agora_server']"
    shared = ["-q", "--no-cache", "--isolated", "--config", "line-length = 100", "generated"]
    fix = ["check", "--fix-only", "--select", "I,F401,UP", "--target-version", "py311"]
    for command in ([*fix, "--config", first_party], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, *shared], cwd=root, check=True)


def _outputs(root: Path) -> dict[Path, bytes]:
    files = [
        root / "openapi.json",
        *(root / page for page in PAGES),
        *(root / "generated").rglob("*"),
    ]
    return {
        file.relative_to(root): file.read_bytes()
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
    }


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check_only = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch)
        try:
            spec = bundle(ROOT / "spec")
            if faults := list(complaints(spec)):
                return "\n".join(faults)
            generate(spec, fresh)
        except SpecError as error:
            return str(error)
        if check_only:
            stale = sorted({str(p) for p, _ in _outputs(fresh).items() ^ _outputs(ROOT).items()})
            return f"Stale, so run `nox -s generate`: {', '.join(stale)}" if stale else None
        shutil.rmtree(ROOT / "generated", ignore_errors=True)
        for path, content in _outputs(fresh).items():
            (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path).write_bytes(content)
    return None


if __name__ == "__main__":
    sys.exit(main())
