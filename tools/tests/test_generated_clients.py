"""Each tour of `examples`, on a client that the guide's own command generates from a live hub."""

import os
import re
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/generating-an-sdk.md").read_text(encoding="utf-8")
OUTPUT = re.search(r"```text\n(.*?)```", GUIDE, re.S)[1]
NODE_MODULES = ROOT / "examples/typescript/node_modules"
DEBIAN_RUST = Path(__file__).with_name("debian_rust")
JARS = ("httpclient5", "httpcore5", "httpcore5-h2", "jakarta-annotation-api")

TOURS = {
    "python": "python tour.py",
    "typescript": "npm run --silent build && npm run --silent start",
    # Debian's libraries are laid out for GOPATH. Optimising would double the build's time.
    "go": 'GO111MODULE=off GOPATH="$PWD/../..:/usr/share/gocode" go run -gcflags=all="-N -l" .',
    "java": """
        javac -proc:none -cp "$JARS" -d classes Tour.java $(find agora/src/main -name '*.java')
        java -cp "classes:$JARS" Tour""",
    "rust": """
        cp "$DEBIAN_RUST/agora.toml" agora/Cargo.toml && cp -r "$DEBIAN_RUST/serde_with" .
        cargo run --quiet --offline --config profile.dev.debug=false \\
            --config 'source.crates-io.replace-with="debian"' \\
            --config 'source.debian.directory="/usr/share/cargo/registry"'""",
}


@pytest.fixture
def generated(hub, tmp_path):
    """Generates a language's client in a copy of its example, and gives a shell there."""
    project = tmp_path / "src/example"
    generator = str(files("openapi_generator_cli") / "openapi-generator.jar")
    environment = os.environ | {
        "AGORA_URL": hub.url,
        "AGORA_ADMIN_KEY": hub.admin_key,
        "DEBIAN_RUST": str(DEBIAN_RUST),
        "JARS": os.pathsep.join([*(f"/usr/share/java/{jar}.jar" for jar in JARS), generator]),
        "JAVA_OPTS": "-XX:TieredStopAtLevel=1",
        "npm_config_update_notifier": "false",
    }

    def shell(script):
        command = ["bash", "-ec", script]
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)

    def generate(language):
        built = shutil.ignore_patterns("node_modules", "dist", "target", "agora*")
        shutil.copytree(ROOT / "examples" / language, project, ignore=built)
        if language == "typescript":
            (project / "node_modules").symlink_to(NODE_MODULES)
        done = shell(re.search(rf"## {language}\n.*?```sh\n(.*?)```", GUIDE, re.S | re.I)[1])
        assert done.returncode == 0, done.stdout + done.stderr
        return shell

    return generate


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in NODE_MODULES.with_name("package-lock.json").read_text("utf-8")


@pytest.mark.named
@pytest.mark.timeout(900)
@pytest.mark.parametrize("language", TOURS)
def test_the_tour_prints_what_the_guide_shows(generated, language):
    ran = generated(language)(TOURS[language])
    assert (ran.returncode, ran.stdout) == (0, OUTPUT), ran.stdout + ran.stderr[-6000:]


@pytest.mark.named
def test_typescript_refuses_what_the_spec_refuses(generated):
    built = generated("typescript")(
        """sed -i 's/"open", asks/"urgent", asks/' tour.ts; npm run build"""
    )
    assert built.returncode != 0
    assert "urgent" in built.stdout
