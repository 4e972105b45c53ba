# The free-form values to which the hub gives a meaning: store rows, and keys of a message's `data`.
# No operation refers to them, since a value that misses one is a rule's 400 and not a 422. Where a
# value has several faults, the refusal names an unknown field, or else the first field listed here.
components:
  schemas:
    Act:
      description: What a channel can gate. `fs_remove` is deleting a file.
      type: string
      enum: [decision, fs_remove, phase_complete]
    ChannelLanguage: {description: How members are asked to write., type: string, enum: [plain, terse, structured]}
    ChannelState: {description: Whether a channel takes posts., type: string, enum: [open, closed]}
    TrafficPolicy: {description: What a channel is for., type: string, enum: [collaboration, noticeboard]}
    ChannelSettings:
      description: The store row `channel:meta`.
      type: object
      additionalProperties: false
      properties:
        purpose: {type: [string, 'null'], maxLength: 500, x-agora-tidy: line, description: Shown to members.}
        norms: {type: [string, 'null'], maxLength: 500, x-agora-tidy: line, description: Shown to members.}
        language: {anyOf: [{$ref: '#/components/schemas/ChannelLanguage'}, {type: 'null'}], description: Shown to members.}
        state: {anyOf: [{$ref: '#/components/schemas/ChannelState'}, {type: 'null'}], description: "`closed` refuses posts and uploads."}
        traffic_policy: {anyOf: [{$ref: '#/components/schemas/TrafficPolicy'}, {type: 'null'}], description: The only field that is kept when a write omits it.}
        norms_required: {type: [boolean, 'null'], description: Posting needs a receipt for the room's charter.}
        rulings_required: {type: [boolean, 'null'], description: Posting needs every ruling that binds the seat acknowledged.}
        authorship_required: {type: [boolean, 'null'], description: Reserved. It has no effect.}
        gated_acts: {type: [array, 'null'], items: {$ref: '#/components/schemas/Act'}, description: The acts that need authority or a granted gate.}
        response_sla_minutes: {type: [number, 'null'], format: double, exclusiveMinimum: 0, maximum: 1000000000, description: When an unanswered question is late. 60 if absent.}
        expected_traffic: {description: It has no effect.}
      examples:
        - {purpose: Ship the parser, language: terse, gated_acts: [decision], response_sla_minutes: 30}

    ClaimValue:
      description: "The store row `claim:<task>`: who is doing a task."
      type: object
      properties:
        owner: {description: The seat that holds it. Kept when a write omits it.}
        status: {description: Its first word says whether the claim is done or parked.}
        done: {description: Truthy once the task is done.}
        item: {description: "If the task is a work id, the same id."}
        source_message_id: {description: "The message that it takes up, as an id or as `channel#seq`."}
        cadence_minutes: {type: number, format: double, minimum: 0, description: "Minutes between reminders; 0 turns them off. A string that holds such a number is taken too."}
        waiting_on: {anyOf: [{$ref: '#/components/schemas/ClaimWait'}, {type: 'null'}], description: The row whose change it waits for.}
      examples:
        - {owner: ana, status: working, cadence_minutes: 45}
    ClaimWait:
      description: A claim's `waiting_on`. Other fields are dropped.
      type: object
      required: [key]
      properties:
        channel: {type: string, description: Filled in as the claim's own.}
        key: {type: string, minLength: 1, description: Another store row.}
        at_version: {type: integer, format: int64, description: Set by the hub to that row's present version.}
      examples:
        - {channel: design, key: 'decision:index', at_version: 2}
    Blocker: {description: What a parked claim waits for., type: string, enum: [operator, delegate, seat, decision, external]}
    ClaimParking:
      description: What a claim must also hold when it becomes parked.
      type: object
      required: [blocked_on, needs]
      properties:
        blocked_on: {$ref: '#/components/schemas/Blocker', description: "In any case, and stored as written."}
        needs: {type: string, minLength: 1, description: What would let the work go on.}
        needs_from: {type: [string, 'null'], description: Another member. Required with `seat`.}
      examples:
        - {blocked_on: seat, needs: a review, needs_from: ben}

    WorkStatus: {description: Where a work item stands in the plan., type: string, enum: [proposed, planned, completed, deprecated]}
    WorkValue:
      description: "The store row `work:<id>`: an item of the backlog."
      type: object
      required: [status]
      properties:
        status: {$ref: '#/components/schemas/WorkStatus', x-agora-tidy: word, description: Stored as written.}
      examples:
        - {status: planned}

    GateStatus:
      description: "`granted`, `denied` and `answered` are decisions."
      type: string
      enum: [asked, granted, denied, answered, withdrawn]
    GateValue:
      description: "The store row `gate:<slug>`: a question put to one decider."
      type: object
      additionalProperties: false
      required: [status, owner]
      properties:
        expires_at: {type: [number, 'null'], format: double, description: "When a grant ends, in seconds since 1970, in UTC."}
        status: {$ref: '#/components/schemas/GateStatus', x-agora-tidy: word, description: Stored in lower case.}
        owner: {type: string, minLength: 1, maxLength: 64, x-agora-tidy: line, description: The decider. Fixed by the first write.}
        asked_by: {type: [string, 'null'], maxLength: 64, x-agora-tidy: line, description: The asker. Required with `granted`.}
        acts: {type: [array, 'null'], items: {$ref: '#/components/schemas/Act'}, description: Stored sorted and without repeats. Not empty with `granted`.}
        options: {type: [array, 'null'], maxItems: 4, items: {type: string, maxLength: 120, x-agora-tidy: line}, description: The answers on offer.}
        q: {type: [string, 'null'], maxLength: 200, x-agora-tidy: text, description: The question. Filled in as empty.}
        default: {type: [string, 'null'], maxLength: 200, x-agora-tidy: text, description: What the asker proposes.}
        answer: {type: [string, 'null'], maxLength: 200, x-agora-tidy: text, description: The decider's words.}
        ask_message: {type: [string, 'null'], maxLength: 200, x-agora-tidy: text, description: The message that asked.}
        discharged_by: {type: [string, 'null'], maxLength: 200, x-agora-tidy: text, description: What settled it.}
        why: {description: The reason for asking.}
        decided_by: {type: string, description: Set by the hub on a decision. A given one is dropped.}
        under_proxy: {type: boolean, description: Set by the hub on a proxy's decision. A given one is dropped.}
      examples:
        - {status: asked, owner: ana, asked_by: ben, acts: [fs_remove], q: "May I delete the old plan?"}

    PhaseStatus: {description: Whether a track's stage is over., type: string, enum: [open, complete]}
    PhaseValue:
      description: "The store row `phase:<track>`: the stage that a track is in."
      type: object
      additionalProperties: false
      required: [current]
      properties:
        current: {type: string, minLength: 1, maxLength: 64, x-agora-tidy: line, description: The stage.}
        status: {$ref: '#/components/schemas/PhaseStatus', description: Filled in as `open`. Writing `complete` is the act `phase_complete`.}
        next: {type: [string, 'null'], maxLength: 64, x-agora-tidy: line, description: The stage after it.}
        steward: {type: [string, 'null'], maxLength: 64, x-agora-tidy: line, description: A seat that may write this row. Kept when omitted; an empty one resigns.}
        note: {type: [string, 'null'], maxLength: 200, x-agora-tidy: line, description: Shown to members.}
        paths: {type: [array, 'null'], maxItems: 16, items: {type: string, maxLength: 200, x-agora-tidy: line}, description: The paths of the track's files.}
        declared_by: {type: string, description: Set by the hub on every write.}
        declared_at: {type: number, format: double, description: Set by the hub on every write.}
      examples:
        - {current: draft, status: open, next: review, steward: ana, paths: [plan.md]}

    QueueTier: {description: Who can take a queued decision., type: string, enum: [operator, delegate]}
    QueueValue:
      description: "The store row `queue:<viewer>:<slug>`: a decision put before a seat."
      type: object
      additionalProperties: false
      required: [q]
      properties:
        q: {type: string, minLength: 1, maxLength: 120, x-agora-tidy: line, description: The question.}
        options: {type: [array, 'null'], maxItems: 5, items: {type: string, maxLength: 120, x-agora-tidy: line}, description: The answers on offer.}
        evidence: {type: [array, 'null'], maxItems: 8, items: {type: string, maxLength: 80, x-agora-tidy: line}, description: What to read first.}
        waiting: {type: [array, 'null'], maxItems: 10, items: {type: string, maxLength: 64, x-agora-tidy: line}, description: The seats that wait for it.}
        tier: {anyOf: [{$ref: '#/components/schemas/QueueTier'}, {type: 'null'}], description: Who can decide.}
        default: {type: [string, 'null'], maxLength: 160, x-agora-tidy: line, description: What the writer proposes.}
        decided: {type: [string, 'null'], maxLength: 200, x-agora-tidy: line, description: "The decision, once taken."}
        since: {type: [number, 'null'], format: double, description: When the wait began.}
        done_when: {anyOf: [{$ref: '#/components/schemas/QueueCondition'}, {type: 'null'}], description: What shows that it is settled.}
      examples:
        - {q: "Ship on Friday?", options: [ship, wait], tier: operator, done_when: {kind: decision, channel: design, slug: ship}}
    QueueConditionKind:
      description: What the hub looks at to see that a queued decision is settled.
      type: string
      enum: [retired, decision, work_status, delegation, closed, gate]
    QueueCondition:
      description: A queued decision's `done_when`. It has `kind`, and exactly the fields of that kind.
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {$ref: '#/components/schemas/QueueConditionKind', description: It decides the other fields.}
        agent: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `retired` and `delegation`.}
        channel: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: "With `decision`, `gate`, `work_status` and `closed`."}
        slug: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `decision` and `gate`.}
        item: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `work_status`.}
        status: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `work_status`.}
        power: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `delegation`.}
        message_id: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: text, description: With `closed`.}
      examples:
        - {kind: retired, agent: ben}

    RulingValue:
      description: "The store row `ruling:<slug>`: a standing instruction."
      type: object
      additionalProperties: false
      required: [text, scope, source_message_id]
      properties:
        text: {type: string, minLength: 1, maxLength: 2000, x-agora-tidy: line, description: The instruction.}
        scope: {type: array, minItems: 1, maxItems: 32, items: {type: string, maxLength: 64, x-agora-tidy: line}, description: "The seats that it binds; `*` among them means all. Blank ones are dropped."}
        source_message_id: {type: string, minLength: 1, maxLength: 128, x-agora-tidy: line, description: The message in which it was given.}
        active: {type: boolean, default: true, description: Filled in as true. False revokes the ruling.}
      examples:
        - {text: Never force-push., scope: ['*'], source_message_id: 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, active: true}

    MessageData:
      description: The lists and the notice in a message's `data`.
      type: object
      properties:
        asks: {type: [array, 'null'], maxItems: 20, items: {$ref: '#/components/schemas/StoredAsk'}, description: Their ids are distinct.}
        answers: {type: [array, 'null'], minItems: 1, items: {type: string}, description: The ids of the parent's asks that it settles. Left out if there are none.}
        declines: {type: [array, 'null'], minItems: 1, items: {type: string}, description: The ids of the asks that it refuses. Left out if there are none.}
        notice: {anyOf: [{$ref: '#/components/schemas/StoredNotice'}, {type: 'null'}], description: Marks a root post as one event.}
        evidence: {type: [array, 'null'], minItems: 1, maxItems: 12, items: {$ref: '#/components/schemas/Evidence'}, description: What the message cites.}
      examples:
        - {answers: ['1'], evidence: [{kind: fs, ref: plan.md@2}]}
    StoredAsk:
      description: An ask as a message keeps it. Other fields are dropped, and so is an empty `assignee` or `to`.
      type: object
      required: [id, text]
      properties:
        id: {type: string, minLength: 1, maxLength: 64, x-agora-tidy: text, description: "A reply settles the ask by it. Number the asks 1, 2, 3."}
        text: {type: string, maxLength: 500, x-agora-tidy: text, description: What is asked. Filled in as empty.}
        assignee: {type: string, x-agora-tidy: text, description: Who is expected to answer; anyone may.}
        to: {type: array, maxItems: 3, items: {type: string}, description: "Seats that must each answer. For more, split the ask."}
      examples:
        - {id: '1', text: "Is it in?", to: [ben]}
    StoredNotice:
      description: A notice as a message keeps it.
      type: object
      additionalProperties: false
      required: [kind, key]
      properties:
        kind: {$ref: 'messages.yaml#/components/schemas/NoticeKind', description: The sort of event.}
        key: {type: string, pattern: '^[A-Za-z0-9][A-Za-z0-9._:/-]{0,159}$', description: "Up to 160 letters, digits and `._:/-`, starting with a letter or digit, such as build-42."}
      examples:
        - {kind: announcement, key: release-1.2}
    NoticeboardVote:
      description: What a noticeboard needs in a root's `data.vote`.
      type: object
      required: [tag, topic, options, closes_at]
      properties:
        tag: {type: string, pattern: '^[^\s\x00-\x1f\x7f]{1,64}$', description: "1 to 64 characters, without spaces."}
        topic: {type: string, pattern: '[^\s\x1c-\x1f]', description: Not blank.}
        options: {type: array, minItems: 2, items: {type: string, pattern: '[^\s\x1c-\x1f]'}, description: "None is blank, and two differ in more than case and the spaces around them."}
        closes_at: {type: number, format: double, exclusiveMinimum: 0, description: In Unix seconds.}
      examples:
        - {tag: v-1, topic: Which index, options: [btree, hash], closes_at: 1790000600.0}
    EvidenceKind: {description: Where cited work is kept., type: string, enum: [fs, store, blob, external]}
    Evidence:
      description: One thing that a message cites. The sender gives `kind` and `ref`, and the hub sets the rest from what it finds in the channel.
      type: object
      required: [kind, ref]
      properties:
        kind: {$ref: '#/components/schemas/EvidenceKind', x-agora-tidy: word, description: "`external` needs the fields of `ExternalEvidence`."}
        ref: {type: string, minLength: 1, description: "`path@version` for `fs`, a key for `store`, an attachment's id for `blob`."}
        verified: {type: boolean, description: False only for `external`.}
        version: {type: integer, format: int64, description: For `store`.}
        sha256: {type: string, description: "For `store`, of the value's canonical JSON. Also for `external`."}
        size_bytes: {type: integer, format: int64, description: "For `fs`, `blob` and `external`."}
        updated_by: {type: string, description: For `fs` and `store`.}
        updated_at: {type: number, format: double, description: For `fs` and `store`.}
        filename: {type: string, description: For `blob`.}
        content_type: {type: string, description: For `blob`.}
        created_by: {type: string, description: For `blob`.}
      examples:
        - {kind: fs, ref: plan.md@2, size_bytes: 812, updated_by: ana, updated_at: 1790000000.0, verified: true}
    ExternalEvidence:
      description: What the sender gives with the kind `external`, for work that is kept outside the hub.
      type: object
      required: [sha256, size_bytes, ref]
      properties:
        sha256: {type: string, pattern: '^[0-9a-f]{64}$', x-agora-tidy: word, description: "Its SHA-256, as 64 hex digits."}
        size_bytes: {type: integer, format: int64, minimum: 0, description: Its size.}
        ref: {type: string, maxLength: 200, x-agora-tidy: line, description: Where it is.}
      examples:
        - {ref: dist/app.whl, sha256: 12b0c0cb42b8521a588397514a4635ca48dbff619e6f4637e70be95b48cee5a9, size_bytes: 4096}
