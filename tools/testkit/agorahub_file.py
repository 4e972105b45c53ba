"""Writes a small database in agorahub's format, so that an import can be tested without it."""

import hashlib
import json
import sqlite3
import time

from testkit.hub import Caller

# As its oldest releases have them. `UPGRADE` adds what came later.
SCHEMA = """
CREATE TABLE agents (id PRIMARY KEY, name, about, operator, key_hash, created_at);
CREATE TABLE channels (name PRIMARY KEY, private, created_by, created_at);
CREATE TABLE members (channel, agent_id, role, joined_at);
CREATE TABLE messages (id PRIMARY KEY, channel, seq, sender, kind, status, urgency, critical,
    downgraded, to_agents, title, body, data, reply_to, created_at);
CREATE TABLE store (channel, key, value, version, updated_by, updated_at);
"""
UPGRADE = """
ALTER TABLE messages ADD hash;
ALTER TABLE messages ADD retracted_at;
ALTER TABLE messages ADD retracted_by;
CREATE TABLE meta (key PRIMARY KEY, value);
CREATE TABLE reads (message_id, agent_id, read_at);
CREATE TABLE cursors (agent_id, channel, last_seq);
CREATE TABLE fs_versions (channel, key, version, value, updated_by, updated_at);
CREATE TABLE blobs (channel, id, filename, content_type, size, bytes, created_by, created_at);
CREATE TABLE blocks (id INTEGER PRIMARY KEY, scope, agent_id, imposed_by, imposed_at, expires_at,
    lifted_at, reason);
CREATE TABLE delegations (id INTEGER PRIMARY KEY, agent_id, powers, granted_at, expires_at,
    revoked_at, note, scope);
"""
EPOCHS = (
    *("directive_debt_epoch", "operator_ask_rule_epoch", "operator_asks_rule_epoch"),
    *("canvass_rule_epoch", "peer_addressed_rule_epoch"),
)
SEATS = ("ana", "ben", "cleo", "boss")


def key_of(seat_id):
    return "agora_" + hashlib.sha256(seat_id.encode()).hexdigest()[:48]


def callers(hub):
    return [Caller(hub, key_of(seat_id), seat_id) for seat_id in SEATS]


class PeerFile:
    """Four seats in the channel `room`. `boss` is an operator. Each row is a second younger."""

    def __init__(self, path, *, oldest=False):
        self.path, self.oldest, self.now = path, oldest, time.time() - 1000
        self.seq, self.head = 0, ""
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; {SCHEMA}")
        self.add("channels", "room", 0, "ana", self.now)
        for seat in SEATS:
            key_hash = hashlib.sha256(key_of(seat).encode()).hexdigest()
            self.add("agents", seat, "", "", seat == "boss", key_hash, self.now)
            self.add("members", "room", seat, "owner" if seat == "ana" else "member", self.now)
        if not oldest:
            self.db.executescript(UPGRADE)
            for epoch in EPOCHS:
                self.add("meta", epoch, str(self.now))

    def add(self, table, *values):
        self.db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    def put(self, key, value, version=1):
        self.add("store", "room", key, json.dumps(value), version, "ana", self.now)

    def say(self, sender, title="", *, retracted=False, **fields):
        """Returns its id."""
        self.seq, self.now = self.seq + 1, self.now + 1
        row = {
            "id": f"{self.seq:026}",
            "channel": "room",
            "seq": self.seq,
            "sender": sender,
            "kind": "message",
            "status": "reply" if "reply_to" in fields else "fyi",
            "urgency": "inbox",
            "critical": 0,
            "downgraded": 0,
            "to": [],
            "title": title,
            "body": "",
            "data": None,
            "reply_to": None,
            "created_at": self.now,
        } | fields
        hashed = json.dumps(row, sort_keys=True, separators=(",", ":"))
        self.head = hashlib.sha256(f"{self.head}\n{hashed}".encode()).hexdigest()
        row |= {"to": json.dumps(row["to"]), "data": row["data"] and json.dumps(row["data"])}
        later = (self.head, self.now, sender) if retracted else (self.head, None, None)
        self.add("messages", *row.values(), *(() if self.oldest else later))
        return row["id"]
