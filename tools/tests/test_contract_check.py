"""The check that holds every test's hub to the spec can fail."""

from agora_generated.models.push import EnvelopeFrame
from agora_server.transport.uvicorn_protocols import DirectFramesProtocol


def test_a_live_frame_that_is_sent_directly_is_checked(hub, ana, ben, room, monkeypatch):
    direct, try_send = [], DirectFramesProtocol._try_send
    dump = EnvelopeFrame.model_dump_json

    def noting(self, text):
        direct.append(text)
        return try_send(self, text)

    monkeypatch.setattr(DirectFramesProtocol, "_try_send", noting)
    monkeypatch.setattr(EnvelopeFrame, "model_dump_json", lambda it: dump(it)[:-1] + ',"stray":1}')
    with ben.socket() as socket:
        socket.send(type="ping")
        socket.receive()
        ana.say(room)
        assert socket.receive()["stray"]
    assert len(direct) == len(hub.faults) == 1
    hub.faults.clear()
