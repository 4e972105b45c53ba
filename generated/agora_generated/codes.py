# Generated from spec/ by `nox -s generate`. Do not edit.
"""The refusal codes that the spec names under `x-agora-refusals`."""

from enum import StrEnum


class Code(StrEnum):
    admin_required = "admin_required"
    agent_deleted = "agent_deleted"
    agent_exists = "agent_exists"
    agent_not_found = "agent_not_found"
    agent_not_retired = "agent_not_retired"
    already_posted = "already_posted"
    attachment_not_found = "attachment_not_found"
    attachment_quota = "attachment_quota"
    author_required = "author_required"
    blank_mission = "blank_mission"
    blank_text = "blank_text"
    body_too_large = "body_too_large"
    built_in_channel = "built_in_channel"
    channel_archived = "channel_archived"
    channel_blocked = "channel_blocked"
    channel_closed = "channel_closed"
    channel_exists = "channel_exists"
    channel_not_found = "channel_not_found"
    charter_not_found = "charter_not_found"
    charter_too_large = "charter_too_large"
    charter_unread = "charter_unread"
    commit_in_doubt = "commit_in_doubt"
    direct_channel = "direct_channel"
    embedded_fetch = "embedded_fetch"
    file_not_found = "file_not_found"
    file_quota = "file_quota"
    file_too_large = "file_too_large"
    gate_required = "gate_required"
    hub_paused = "hub_paused"
    idempotency_key_reused = "idempotency_key_reused"
    internal_error = "internal_error"
    invalid_agent_id = "invalid_agent_id"
    invalid_answers = "invalid_answers"
    invalid_asks = "invalid_asks"
    invalid_attachments = "invalid_attachments"
    invalid_channel_name = "invalid_channel_name"
    invalid_consumes = "invalid_consumes"
    invalid_cursor = "invalid_cursor"
    invalid_data = "invalid_data"
    invalid_delegation = "invalid_delegation"
    invalid_endpoint = "invalid_endpoint"
    invalid_evidence = "invalid_evidence"
    invalid_file_content = "invalid_file_content"
    invalid_file_path = "invalid_file_path"
    invalid_notice = "invalid_notice"
    invalid_query = "invalid_query"
    invalid_reply = "invalid_reply"
    invalid_request = "invalid_request"
    invalid_store_key = "invalid_store_key"
    invalid_store_value = "invalid_store_value"
    invalid_task = "invalid_task"
    invite_required = "invite_required"
    join_token_not_found = "join_token_not_found"
    join_token_refused = "join_token_refused"
    key_required = "key_required"
    message_not_found = "message_not_found"
    moderator_required = "moderator_required"
    not_a_member = "not_a_member"
    not_a_message = "not_a_message"
    not_a_work_id = "not_a_work_id"
    not_ready = "not_ready"
    not_supervising = "not_supervising"
    note_too_long = "note_too_long"
    operator_required = "operator_required"
    out_of_range = "out_of_range"
    outside_ruling_scope = "outside_ruling_scope"
    overseer_required = "overseer_required"
    owner_required = "owner_required"
    probe_failed = "probe_failed"
    rate_limited = "rate_limited"
    rated_message_retracted = "rated_message_retracted"
    recompute_unaccepted = "recompute_unaccepted"
    request_too_large = "request_too_large"
    ruling_inactive = "ruling_inactive"
    rulings_unacknowledged = "rulings_unacknowledged"
    seat_blocked = "seat_blocked"
    seat_retired = "seat_retired"
    secret_in_post = "secret_in_post"
    self_target = "self_target"
    semantic_unavailable = "semantic_unavailable"
    session_not_enough = "session_not_enough"
    settlement_forbidden = "settlement_forbidden"
    sign_in_refused = "sign_in_refused"
    storage_full = "storage_full"
    storage_unavailable = "storage_unavailable"
    store_key_not_found = "store_key_not_found"
    store_value_too_large = "store_value_too_large"
    store_write_forbidden = "store_write_forbidden"
    target_is_operator = "target_is_operator"
    target_is_protected = "target_is_protected"
    target_not_a_colleague = "target_not_a_colleague"
    task_cycle = "task_cycle"
    task_forbidden = "task_forbidden"
    task_not_found = "task_not_found"
    task_not_held = "task_not_held"
    task_state = "task_state"
    text_too_long = "text_too_long"
    unknown_addressee = "unknown_addressee"
    unknown_key = "unknown_key"
    unknown_route = "unknown_route"
    unknown_value = "unknown_value"
    unstorable_value = "unstorable_value"
    url_too_long = "url_too_long"
    version_conflict = "version_conflict"
    wrong_method = "wrong_method"


STATUS = {
    Code.admin_required: 403,
    Code.agent_deleted: 410,
    Code.agent_exists: 409,
    Code.agent_not_found: 404,
    Code.agent_not_retired: 409,
    Code.already_posted: 409,
    Code.attachment_not_found: 404,
    Code.attachment_quota: 413,
    Code.author_required: 403,
    Code.blank_mission: 400,
    Code.blank_text: 400,
    Code.body_too_large: 413,
    Code.built_in_channel: 400,
    Code.channel_archived: 409,
    Code.channel_blocked: 403,
    Code.channel_closed: 409,
    Code.channel_exists: 409,
    Code.channel_not_found: 404,
    Code.charter_not_found: 404,
    Code.charter_too_large: 413,
    Code.charter_unread: 409,
    Code.commit_in_doubt: 503,
    Code.direct_channel: 400,
    Code.embedded_fetch: 403,
    Code.file_not_found: 404,
    Code.file_quota: 413,
    Code.file_too_large: 413,
    Code.gate_required: 403,
    Code.hub_paused: 423,
    Code.idempotency_key_reused: 422,
    Code.internal_error: 500,
    Code.invalid_agent_id: 400,
    Code.invalid_answers: 400,
    Code.invalid_asks: 400,
    Code.invalid_attachments: 400,
    Code.invalid_channel_name: 400,
    Code.invalid_consumes: 400,
    Code.invalid_cursor: 400,
    Code.invalid_data: 400,
    Code.invalid_delegation: 400,
    Code.invalid_endpoint: 400,
    Code.invalid_evidence: 400,
    Code.invalid_file_content: 400,
    Code.invalid_file_path: 400,
    Code.invalid_notice: 400,
    Code.invalid_query: 400,
    Code.invalid_reply: 400,
    Code.invalid_request: 422,
    Code.invalid_store_key: 400,
    Code.invalid_store_value: 400,
    Code.invalid_task: 400,
    Code.invite_required: 403,
    Code.join_token_not_found: 404,
    Code.join_token_refused: 403,
    Code.key_required: 401,
    Code.message_not_found: 404,
    Code.moderator_required: 403,
    Code.not_a_member: 403,
    Code.not_a_message: 400,
    Code.not_a_work_id: 400,
    Code.not_ready: 503,
    Code.not_supervising: 403,
    Code.note_too_long: 413,
    Code.operator_required: 403,
    Code.out_of_range: 400,
    Code.outside_ruling_scope: 403,
    Code.overseer_required: 403,
    Code.owner_required: 403,
    Code.probe_failed: 502,
    Code.rate_limited: 429,
    Code.rated_message_retracted: 409,
    Code.recompute_unaccepted: 409,
    Code.request_too_large: 413,
    Code.ruling_inactive: 409,
    Code.rulings_unacknowledged: 409,
    Code.seat_blocked: 403,
    Code.seat_retired: 403,
    Code.secret_in_post: 400,
    Code.self_target: 400,
    Code.semantic_unavailable: 503,
    Code.session_not_enough: 403,
    Code.settlement_forbidden: 403,
    Code.sign_in_refused: 403,
    Code.storage_full: 507,
    Code.storage_unavailable: 503,
    Code.store_key_not_found: 404,
    Code.store_value_too_large: 413,
    Code.store_write_forbidden: 403,
    Code.target_is_operator: 403,
    Code.target_is_protected: 403,
    Code.target_not_a_colleague: 400,
    Code.task_cycle: 400,
    Code.task_forbidden: 403,
    Code.task_not_found: 404,
    Code.task_not_held: 409,
    Code.task_state: 409,
    Code.text_too_long: 400,
    Code.unknown_addressee: 400,
    Code.unknown_key: 401,
    Code.unknown_route: 404,
    Code.unknown_value: 400,
    Code.unstorable_value: 400,
    Code.url_too_long: 414,
    Code.version_conflict: 409,
    Code.wrong_method: 405,
}
