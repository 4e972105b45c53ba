import nox

from sessions import install


@nox.session(tags=["ci"])
def real_model(session: nox.Session) -> None:
    """Search by meaning with a real model, downloaded from the model hub."""
    install(session, "huggingface-hub==2.8.0", "onnxruntime==1.32.0", "tokenizers==1.0.0")
    session.run(
        *("pytest", "-m", "named", "-s", "server/tests/test_real_model.py"),
        env={"HF_HUB_CACHE": str(session.cache_dir / "models")},
    )
