from functools import partial

from agora_generated.models.space import Prune, Pruned
from agora_server.actions.pruning import Survey
from agora_server.api.session import Session
from agora_server.records import blobs, channels, files


async def prune(session: Session, /, *, body: Prune) -> Pruned:
    if body.channel is None:
        names = await session.read(channels.all_names)
    else:
        names = [(await session.read(partial(channels.get, name=body.channel))).name]
    pruned = Pruned(file_versions=0, attachments=0, bytes=0, cited=0)
    for name in names:
        survey = Survey(name, body.older_than)
        for step in survey.steps:
            while await session.read(step):
                pass
        if not body.dry_run:
            await _remove(session, survey)
        pruned.file_versions += len(survey.versions)
        pruned.attachments += len(survey.attachments)
        pruned.bytes += survey.bytes
        pruned.cited += survey.cited
    return pruned


async def _remove(session: Session, survey: Survey) -> None:
    """One to a transaction, since each may free megabytes."""
    for version in survey.versions:
        await session.write(partial(files.prune, channel=survey.channel, version=version))
    for blob_id in list(survey.attachments):
        drop = partial(blobs.drop_unless_held, channel=survey.channel, blob_id=blob_id)
        if not await session.write(drop):  # it was cited meanwhile
            del survey.attachments[blob_id]
