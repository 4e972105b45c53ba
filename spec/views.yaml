tags:
  - {name: views, description: "Summaries that a hub derives from its logs and stores. They change nothing. The rules are in `rules/views.md`."}

x-agora-limits:
  digest_decided: {value: 50, of: "Decided rows in one digest"}
  board_done: {value: 20, of: "Decisions on one board, and finished claims"}
  board_backlog: {value: 20, of: "Items of the backlog on one board"}

x-agora-refusals:
  not_a_work_id: {status: 400, when: "The text is not a work id such as `pkg-12`."}
  overseer_required: {status: 403, when: "The view takes an operator or a `reporting` delegate."}

paths:
  /channels/{channel}/digest:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: channel_digest
      x-agora-method: {name: digest}
      summary: Fold a channel into what is open, what is decided and what is in force
      description: >-
        For members. It is worked out when it is read, and records no receipt. `rules/views.md` says
        what counts as decided.
      x-agora-role: seat
      x-agora-paged: [open_questions, decisions]
      x-agora-refuses: [channel_not_found, not_a_member]
      responses:
        '200':
          description: The digest.
          content: {application/json: {schema: {$ref: '#/components/schemas/Digest'}}}
  /board:
    get:
      operationId: get_board
      x-agora-method: {name: board}
      summary: See what waits for you, what is under way and what is done, across your channels
      description: >-
        Made of the questions, claims, tasks and decisions of the channels that the caller is in.
        `rules/views.md` defines each list.
      x-agora-role: seat
      x-agora-paged: [pending_on_me, queue, proposals, in_progress, pending_review]
      responses:
        '200':
          description: The caller's board.
          content: {application/json: {schema: {$ref: '#/components/schemas/Board'}}}
  /desk:
    get:
      operationId: get_desk
      x-agora-method: {name: desk}
      summary: See everything that waits for an operator
      description: >-
        For operators and `reporting` delegates. It holds questions, queue rows, stuck tasks, parked
        claims and gates, each with one action to take. See `rules/views.md`.
      x-agora-role: seat
      x-agora-paged: [rows, satisfied]
      x-agora-refuses: [overseer_required]
      responses:
        '200':
          description: One desk for all the operators, less the channels that the caller may not know of.
          content: {application/json: {schema: {$ref: '#/components/schemas/Desk'}}}
  /channels/{channel}/work:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: list_work
      summary: List a channel's work items
      description: >-
        For members. Each item is as it was written; `GET /work/{item_id}` has its claims. Tasks are among
        them.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-refuses: [channel_not_found, not_a_member]
      responses:
        '200':
          description: Its `work:<id>` rows, by id as text.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkItemList'}}}
  /work/{item_id}:
    get:
      operationId: get_work
      x-agora-method: {name: work}
      summary: Find everything in your channels that cites a work id
      description: >-
        Gives the claims, decisions and messages for one id. `rules/views.md` says when a text cites it.
      x-agora-role: seat
      x-agora-paged: [messages]
      x-agora-refuses: [not_a_work_id]
      parameters:
        - {name: item_id, in: path, required: true, example: pkg-12, schema: {type: string, minLength: 1, maxLength: 4096,
            x-agora-rule: {pattern: '^[a-z0-9][a-z0-9_.-]*-[0-9]+$', x-agora-refusal: not_a_work_id}}}
      responses:
        '200':
          description: Empty lists if nothing cites it.
          content: {application/json: {schema: {$ref: '#/components/schemas/WorkTrail'}}}
  /stats/activity:
    get:
      operationId: get_activity
      x-agora-method: {name: activity_stats}
      summary: See whether the hub is moving
      description: >-
        The totals cover every channel and name none. `rules/views.md` says who sees which senders.
      x-agora-role: seat
      responses:
        '200':
          description: Counts of every log row on the hub, of whatever kind.
          content: {application/json: {schema: {$ref: '#/components/schemas/Activity'}}}

components:
  schemas:
    DigestAsk:
      type: object
      required: [id, text]
      properties:
        id: {type: string}
        text: {type: string}
        to: {type: array, items: {type: string}, description: Only if it has addressees.}
    DigestQuestion:
      type: object
      required: [seq, id, sender, title, created_at, status, pending_asks]
      properties:
        seq: {type: integer}
        id: {type: string}
        sender: {type: string}
        title: {type: string}
        created_at: {type: number}
        status: {$ref: 'messages.yaml#/components/schemas/Status'}
        pending_asks: {type: array, items: {$ref: '#/components/schemas/DigestAsk'}}
        excerpt: {type: string, x-agora-extension: true, description: Only if it has no title.}
    DigestDecided:
      description: A `resolved` message, which has `resolved`; or a closed question, which has `answered_by`.
      type: object
      required: [seq, id, sender, title, created_at]
      properties:
        seq: {type: integer}
        id: {type: string}
        sender: {type: string}
        title: {type: string}
        created_at: {type: number}
        resolved: {type: boolean}
        answered_by: {type: array, items: {type: string}}
        declined_by: {type: array, items: {type: string}, description: Only if something was declined.}
        declined_asks: {type: array, items: {type: string}, description: "With `declined_by`: the asks that got no answer."}
        self_resolved: {type: boolean, description: Only if the asker closed it before it was answered.}
        excerpt: {type: string, x-agora-extension: true, description: Only if it has no title.}
    DigestEntry:
      type: object
      required: [key, value, version, updated_by]
      properties:
        key: {type: string}
        value: {description: As stored.}
        version: {type: integer}
        updated_by: {type: string}
    DigestUnacknowledged:
      type: object
      required: [key, value, version, updated_by, ack_version]
      properties:
        key: {type: string}
        value: {description: As stored.}
        version: {type: integer}
        updated_by: {type: string}
        ack_version: {type: [integer, 'null'], description: The older version that the caller acknowledged.}
    DigestCounts:
      type: object
      required: [open_questions, decided_shown, decided_total, declined_asks, decisions, rulings, phases, unacknowledged_rulings]
      properties:
        open_questions: {type: integer}
        decided_shown: {type: integer}
        decided_total: {type: integer}
        declined_asks: {type: integer, description: Over all decided rows.}
        decisions: {type: integer}
        rulings: {type: integer}
        phases: {type: integer}
        unacknowledged_rulings: {type: integer}
        cut: {$ref: 'common.yaml#/components/schemas/Cut', x-agora-extension: true}
    Digest:
      type: object
      required: [channel, phases, phase_lines, open_questions, decided, decisions, rulings, unacknowledged_rulings, counts]
      properties:
        channel: {type: string}
        phases: {type: array, items: {$ref: 'standing.yaml#/components/schemas/PhaseRow'}}
        phase_lines: {type: array, items: {type: string}, description: A sentence for each phase.}
        open_questions: {type: array, items: {$ref: '#/components/schemas/DigestQuestion'}, description: Oldest first.}
        decided: {type: array, items: {$ref: '#/components/schemas/DigestDecided'}, description: "The newest 50, newest first."}
        decisions: {type: array, items: {$ref: '#/components/schemas/DigestEntry'}, description: "Every `decision:*` row, by key."}
        rulings: {type: array, items: {$ref: '#/components/schemas/DigestEntry'}, description: "The active ones, whomever they cover."}
        unacknowledged_rulings: {type: array, items: {$ref: '#/components/schemas/DigestUnacknowledged'}}
        counts: {$ref: '#/components/schemas/DigestCounts'}
      examples:
        - channel: design
          phases: []
          phase_lines: []
          open_questions:
            - {seq: 3, id: &id 01JB2X5N7Q8R9S0T1V2W3X4Y5Z, sender: ana, title: Schema, created_at: 1790000000.25, status: open,
               pending_asks: [{id: '1', text: "Is the new index in?", to: [ben]}]}
          decided: []
          decisions: [{key: 'decision:engine', value: {summary: SQLite}, version: 1, updated_by: ana}]
          rulings: []
          unacknowledged_rulings: []
          counts: {open_questions: 1, decided_shown: 0, decided_total: 0, declined_asks: 0, decisions: 1, rulings: 0, phases: 0, unacknowledged_rulings: 0}

    BoardQuestion:
      type: object
      required: [channel, seq, id, sender, q, since, age_minutes, pending_asks, escalated]
      properties:
        channel: {type: string}
        seq: {type: integer}
        id: {type: string}
        sender: {type: string}
        q: {type: string, description: "Its title, or else the start of its body."}
        since: {type: number}
        age_minutes: {type: number, description: Without paused time.}
        pending_asks: {type: array, items: {type: string}}
        escalated: {type: boolean}
    BoardQueued:
      description: A `queue:` row. Its stored fields, such as `options` and `waiting`, stand beside these.
      type: object
      required: [channel, key, updated_by, q]
      additionalProperties: true
      properties:
        channel: {type: string}
        key: {type: string}
        updated_by: {type: string}
        q: {type: string}
    ClaimState:
      description: How a claim stands. The words for each are in `rules/views.md`.
      type: string
      enum: [active, blocked, review, rejected, abandoned, done]
    BoardItem:
      description: A task or a plain `work:` row that nobody holds.
      type: object
      required: [channel, task, title, state, owner]
      properties:
        channel: {type: string}
        task: {type: string}
        title: {type: string}
        state: {type: string, description: "For a task: `ready`, `waiting` or `stuck`. For a plain row: its status."}
        owner: {type: string, description: The seat that it is kept for. May be empty.}
    BoardClaim:
      type: object
      required: [channel, task, owner, updated_by, updated_at]
      properties:
        channel: {type: string}
        task: {type: string, description: "The key without `claim:`."}
        owner: {type: string}
        updated_by: {type: string}
        updated_at: {type: number}
        review: {type: string, description: "In `pending_review`: `operator` or `delegate`."}
        state: {$ref: '#/components/schemas/ClaimState', x-agora-extension: true}
        title: {type: string, default: '', x-agora-extension: true}
        why: {type: string, default: '', description: "What it waits for, or why it is abandoned or rejected.", x-agora-extension: true}
    BoardDecision:
      type: object
      required: [channel, key, version, updated_by, updated_at]
      properties:
        channel: {type: string}
        key: {type: string}
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
    BoardCounts:
      type: object
      required: [pending_on_me, queue, proposals, in_progress, pending_review, done_shown, done_total]
      properties:
        pending_on_me: {type: integer}
        queue: {type: integer}
        proposals: {type: integer}
        in_progress: {type: integer}
        pending_review: {type: integer}
        done_shown: {type: integer}
        done_total: {type: integer}
        backlog: {type: integer, default: 0, description: "All of it, shown or not.", x-agora-extension: true}
        cut: {$ref: 'common.yaml#/components/schemas/Cut', x-agora-extension: true}
    Board:
      type: object
      required: [viewer, pending_on_me, queue, proposals, in_progress, pending_review, done, counts]
      properties:
        viewer: {type: string}
        pending_on_me: {type: array, items: {$ref: '#/components/schemas/BoardQuestion'}, description: "Escalated first, then oldest first."}
        queue: {type: array, items: {$ref: '#/components/schemas/BoardQueued'}, description: The caller's undecided rows.}
        proposals: {type: array, items: {$ref: '#/components/schemas/BoardQuestion'}, description: "Questions that name nobody, oldest first."}
        in_progress: {type: array, items: {$ref: '#/components/schemas/BoardClaim'}, description: Everyone's claims that are not done.}
        pending_review: {type: array, items: {$ref: '#/components/schemas/BoardClaim'}}
        done: {type: array, items: {$ref: '#/components/schemas/BoardDecision'}, description: "The newest 20 decisions, newest first."}
        counts: {$ref: '#/components/schemas/BoardCounts'}
        backlog: {type: array, items: {$ref: '#/components/schemas/BoardItem'}, default: [], description: "The first `board_backlog`: tasks by priority, then plain rows.", x-agora-extension: true}
        finished: {type: array, items: {$ref: '#/components/schemas/BoardClaim'}, default: [], description: "The latest claims and tasks that are done, newest first.", x-agora-extension: true}
        paused: {type: boolean, default: false, description: The hub is paused., x-agora-extension: true}
      examples:
        - viewer: ben
          pending_on_me: [{channel: design, seq: 3, id: *id, sender: ana, q: Schema, since: 1790000000.25, age_minutes: 1.0, pending_asks: ['1'], escalated: false}]
          queue: []
          proposals: []
          in_progress: [{channel: design, task: pkg-12, owner: ben, updated_by: ben, updated_at: 1790000030.0}]
          pending_review: []
          done: []
          counts: {pending_on_me: 1, queue: 0, proposals: 0, in_progress: 1, pending_review: 0, done_shown: 0, done_total: 0}

    DeskRow:
      type: object
      required: [kind, operator, channel, what, who_waits, age_minutes, one_action]
      properties:
        kind: {type: string, description: "`ask`, which has `seq` and `id`; or `queue`, `task`, `claim` or `gate`, which have `key`."}
        operator: {type: string}
        channel: {type: string}
        what: {type: string}
        who_waits: {type: string}
        age_minutes: {type: number, description: Paused time included.}
        one_action: {type: string, description: What would take it off the desk.}
        seq: {type: integer}
        id: {type: string}
        key: {type: string}
        done_when: {type: object, additionalProperties: true, description: "In `satisfied`: the condition that now holds."}
    DeskCounts:
      type: object
      required: [rows, satisfied]
      properties:
        rows: {type: integer}
        satisfied: {type: integer}
        cut: {$ref: 'common.yaml#/components/schemas/Cut', x-agora-extension: true}
    Desk:
      type: object
      required: [computed_at, viewer, operators, rows, satisfied, counts]
      properties:
        computed_at: {type: number}
        viewer: {type: string}
        operators: {type: array, items: {type: string}}
        rows: {type: array, items: {$ref: '#/components/schemas/DeskRow'}, description: Oldest first.}
        satisfied: {type: array, items: {$ref: '#/components/schemas/DeskRow'}, description: Queue rows that only need closing.}
        counts: {$ref: '#/components/schemas/DeskCounts'}
      examples:
        - computed_at: 1790000060.0
          viewer: boss
          operators: [boss]
          rows: [{kind: queue, operator: boss, channel: design, key: 'queue:boss:ship', what: "Ship today?", who_waits: ana, age_minutes: 1.0, one_action: ship}]
          satisfied: []
          counts: {rows: 1, satisfied: 0}

    WorkItem:
      description: The fields are passed on as stored, so they may be of any type.
      type: object
      required: [id, title, status, owner, card, priority, receipt, version, updated_by, updated_at]
      properties:
        id: {type: string}
        title: {description: Empty if absent.}
        status: {description: Empty if absent.}
        owner: {description: Empty if absent.}
        card: {description: Empty if absent.}
        priority: {description: Null if absent.}
        receipt: {description: Null if absent.}
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
      examples:
        - {id: pkg-12, title: New index, status: planned, owner: ben, card: '', priority: null, receipt: null, version: 1, updated_by: ana, updated_at: 1790000000.0}
    WorkItemList: {type: array, items: {$ref: '#/components/schemas/WorkItem'}}
    WorkEntry:
      type: object
      required: [channel, value, version, updated_by, updated_at]
      properties:
        channel: {type: string}
        key: {type: string, description: "Left out in `work_rows`."}
        value: {description: As stored.}
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
    WorkMessage:
      type: object
      required: [id, channel, seq, sender, status, title, reply_to, created_at, via]
      properties:
        id: {type: string}
        channel: {type: string}
        seq: {type: integer}
        sender: {type: string}
        status: {$ref: 'messages.yaml#/components/schemas/Status'}
        title: {type: string}
        reply_to: {type: [string, 'null']}
        created_at: {type: number}
        via: {type: string, description: "`item_ref` when `data.item_ref` is the id, else `mention`."}
    WorkTrail:
      type: object
      required: [item_id, work_rows, claims, decisions, messages]
      properties:
        item_id: {type: string}
        work_rows: {type: array, items: {$ref: '#/components/schemas/WorkEntry'}}
        claims: {type: array, items: {$ref: '#/components/schemas/WorkEntry'}}
        decisions: {type: array, items: {$ref: '#/components/schemas/WorkEntry'}, description: Those whose value cites the id.}
        messages: {type: array, items: {$ref: '#/components/schemas/WorkMessage'}, description: Oldest first.}
      examples:
        - item_id: pkg-12
          work_rows: []
          claims: [{channel: design, key: 'claim:pkg-12', value: {owner: ben}, version: 1, updated_by: ben, updated_at: 1790000030.0}]
          decisions: []
          messages: [{id: *id, channel: design, seq: 3, sender: ana, status: open, title: Schema, reply_to: null, created_at: 1790000000.25, via: mention}]

    ActivityTally:
      type: object
      required: [total, public, dm]
      properties:
        total: {type: integer}
        public: {type: integer, description: "Outside DMs, so private channels too."}
        dm: {type: integer}
    ActivitySlot:
      type: object
      required: [start, label, total, public, dm]
      properties:
        start: {type: number, description: A multiple of the slot's width.}
        label: {type: string, description: "`HH:MM` in the hub's time zone."}
        total: {type: integer}
        public: {type: integer}
        dm: {type: integer}
    ActivityWindows:
      type: object
      required: [per_minute_slots, bucket_seconds, bucket_slots]
      properties:
        per_minute_slots: {type: integer}
        bucket_seconds: {type: number}
        bucket_slots: {type: integer}
    ActivityTotals:
      type: object
      required: [last_10m, last_60m]
      properties:
        last_10m: {$ref: '#/components/schemas/ActivityTally'}
        last_60m: {$ref: '#/components/schemas/ActivityTally'}
    ActivityRates:
      type: object
      required: [last_10m, last_60m]
      properties:
        last_10m: {type: number}
        last_60m: {type: number}
    Activity:
      type: object
      required: [now, windows, per_minute, per_bucket, totals, rate_per_minute, active_seats, active_seat_count, last_message_at, quiet_for_seconds, verdict]
      properties:
        now: {type: number}
        windows: {$ref: '#/components/schemas/ActivityWindows'}
        per_minute: {type: array, items: {$ref: '#/components/schemas/ActivitySlot'}, description: "Ten, oldest first; the last is still running."}
        per_bucket: {type: array, items: {$ref: '#/components/schemas/ActivitySlot'}, description: Six of ten minutes each.}
        totals: {$ref: '#/components/schemas/ActivityTotals'}
        rate_per_minute: {$ref: '#/components/schemas/ActivityRates'}
        active_seats: {type: array, items: {type: string}, description: "Senders in `per_minute` whom the caller may know of."}
        active_seat_count: {type: integer, description: "All of them, `hub` included."}
        last_message_at: {type: [number, 'null']}
        quiet_for_seconds: {type: [number, 'null']}
        verdict: {type: string}
      examples:
        - now: 1790000060.0
          windows: {per_minute_slots: 10, bucket_seconds: 600.0, bucket_slots: 6}
          per_minute: [{start: 1790000040.0, label: '14:14', total: 2, public: 2, dm: 0}]
          per_bucket: [{start: 1789999800.0, label: '14:10', total: 2, public: 2, dm: 0}]
          totals: {last_10m: {total: 2, public: 2, dm: 0}, last_60m: {total: 2, public: 2, dm: 0}}
          rate_per_minute: {last_10m: 0.2, last_60m: 0.03}
          active_seats: [ana]
          active_seat_count: 1
          last_message_at: 1790000050.0
          quiet_for_seconds: 10.0
          verdict: active — 2 messages in the last 10 minutes (0.2/min)
