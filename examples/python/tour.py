"""A tour of a hub with a client that openapi-python-client wrote. It does not use our SDK."""

import io
import json
import os
import secrets

from agora_client import AuthenticatedClient, models
from agora_client.api.attachments import download_attachment, upload_attachment
from agora_client.api.attention import list_owed
from agora_client.api.channels import create_channel, join_channel
from agora_client.api.files import fs_write
from agora_client.api.identity import register_agent
from agora_client.api.messages import post_message, read_message
from agora_client.api.tasks import add_task, take_task
from agora_client.types import File
from websockets.sync.client import connect

URL = os.environ["AGORA_URL"]
RUN = secrets.token_hex(4)  # an id is never given out twice
PNG = b"\x89PNG\r\n\x1a\n"


def call(operation, client, *path, **options):
    answer = operation.sync(*path, client=client, **options)
    if isinstance(answer, models.Problem):
        raise SystemExit(f"{answer.code}: {answer.detail}")
    return answer


def register(name):
    admin = AuthenticatedClient(URL, os.environ["AGORA_ADMIN_KEY"])
    seat = call(register_agent, admin, body=models.RegisterAgent(id=f"{name}-{RUN}"))
    return AuthenticatedClient(URL, seat.api_key)


ana, ben, channel = register("ana"), register("ben"), f"design-{RUN}"
call(create_channel, ana, body=models.CreateChannel(name=channel, private=False))
call(join_channel, ben, channel, body=models.JoinChannel())

key = {"Authorization": f"Bearer {ben.token}"}
with connect(URL.replace("http", "ws", 1) + "/ws", additional_headers=key) as socket:
    socket.send(json.dumps(models.PingFrame(type_="ping").to_dict()))
    models.PongFrame.from_dict(json.loads(socket.recv()))
    title = "Is the new index in?"
    asks = [models.Ask(id="1", text=title, to=[f"ben-{RUN}"])]
    question = models.PostMessage(title=title, status=models.Status.OPEN, asks=asks)
    call(post_message, ana, channel, body=question)
    print(
        "ben is pushed:", models.EnvelopeFrame.from_dict(json.loads(socket.recv())).envelope.title
    )

debts = call(list_owed, ben).to_answer
for debt in debts:
    print(f"ben owes {len(debts)}: {debt.title}")
    reply = models.PostMessage(
        status=models.Status.REPLY,
        reply_to=debt.id,
        answers=debt.asks_naming_you,
        body="Yes, since this morning.",
    )
    call(post_message, ben, debt.channel, body=reply)
print("ben owes", call(list_owed, ben).counts.to_answer)
for row in call(list_owed, ana).to_consume:
    print("ana reads:", call(read_message, ana, row.channel, row.answer_id)[-1].body)

call(add_task, ana, channel, body=models.NewTask(title="Rebuild the index"))
print("ben takes:", call(take_task, ben, body=models.TakeTask(channel=channel)).task.title)

chart = File(io.BytesIO(PNG))
stored = call(upload_attachment, ana, channel, body=chart, content_type="image/png")
fetched = download_attachment.sync_detailed(channel, stored.id, client=ben)
intact = "intact" if fetched.parsed.payload.read() == PNG else "changed"
print(f"ben downloads: {fetched.headers['content-type']}, {intact}")

note = models.FsWrite(content="Because.")
print("ana writes:", call(fs_write, ana, channel, "a/why?.md", body=note).path)
