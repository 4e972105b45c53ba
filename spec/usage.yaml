tags:
  - {name: usage, description: "What driven turns cost, and the budgets that limit it. The rules are in `rules/driving.md`."}

x-agora-limits:
  turns_page: {value: 500, of: "Turn records in one answer"}
  loop_turns: {value: 4, of: "Turns in a row that move nothing before the loop breaker holds a seat, unless its driver names another number"}
  budget_warning_percent: {value: 80, of: "How much of a budget is spent when the operators are warned"}

paths:
  /turns/{turn_id}:
    parameters:
      - {name: turn_id, in: path, required: true, example: 5f0c2a9e41d7, description: Chosen by the driver., schema: {type: string, minLength: 1, maxLength: 64}}
    put:
      operationId: record_turn
      summary: Record a turn that your driver ran
      description: A repeat of the id changes nothing, and gets the first record. It works during a pause.
      x-agora-role: seat
      x-agora-extension: true
      x-agora-retry: safe
      x-agora-refuses: [rate_limited]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RecordTurn'}}}
      responses:
        '200':
          description: The record.
          content: {application/json: {schema: {$ref: '#/components/schemas/TurnRecord'}}}
  /usage:
    get:
      operationId: get_own_usage
      summary: Add up your own turns
      description: >-
        Sums the turns that the caller recorded, grouped as `by` says. Unknown figures are never taken
        for 0.
      x-agora-role: seat
      x-agora-paged: [rows]
      x-agora-extension: true
      parameters:
        - $ref: '#/components/parameters/usage_by'
        - $ref: '#/components/parameters/usage_since'
        - $ref: '#/components/parameters/utc_offset'
        - $ref: '#/components/parameters/usage_task'
      responses:
        '200':
          description: The totals.
          content: {application/json: {schema: {$ref: '#/components/schemas/UsageReport'}}}
  /admin/usage:
    get:
      operationId: get_usage
      summary: Add up every seat's turns
      description: >-
        As `GET /usage`, for all seats or for one team's.
      x-agora-role: operator
      x-agora-paged: [rows]
      x-agora-extension: true
      x-agora-refuses: [direct_channel, channel_not_found]
      parameters:
        - $ref: '#/components/parameters/usage_by'
        - $ref: '#/components/parameters/usage_since'
        - $ref: '#/components/parameters/utc_offset'
        - $ref: '#/components/parameters/usage_task'
        - {name: team, in: query, description: Only the seats that are in this channel now., schema: {type: string, maxLength: 4096}}
      responses:
        '200':
          description: The totals.
          content: {application/json: {schema: {$ref: '#/components/schemas/UsageReport'}}}
  /admin/turns:
    get:
      operationId: list_turns
      x-agora-method: {positional: [agent_id]}
      summary: List the latest turns
      description: >-
        Gives single records, those of retired seats too. To go further back, pass the lowest `number`
        that you have as `before`.
      x-agora-role: operator
      x-agora-extension: true
      parameters:
        - {name: agent_id, in: query, description: Only this seat's., schema: {type: string, maxLength: 4096}}
        - {name: before, in: query, description: Only those with a lower `number`., schema: {type: integer, minimum: 1, maximum: 9007199254740991}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 20}}
        - {name: only_failed, in: query, description: Only those that failed or timed out., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The last recorded comes first.
          content: {application/json: {schema: {$ref: '#/components/schemas/TurnRecordList'}}}
  /admin/budgets:
    get:
      operationId: list_budgets
      summary: List the budgets, with what is spent of each
      description: >-
        Each counts the turns that were recorded since it was first set, or last reset.
      x-agora-role: operator
      x-agora-paged: true
      x-agora-extension: true
      responses:
        '200':
          description: Seats and then teams, by name.
          content: {application/json: {schema: {$ref: '#/components/schemas/BudgetList'}}}
  /admin/budgets/seats/{agent_id}:
    parameters: [$ref: 'common.yaml#/components/parameters/agent_id']
    put:
      operationId: set_seat_budget
      summary: Set or change a seat's budget
      description: Replaces both limits. What is spent stays, unless `reset` is set.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: keyed
      x-agora-refuses: [agent_not_found, agent_deleted, out_of_range]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SetBudget'}}}
      responses:
        '200':
          description: The budget.
          content: {application/json: {schema: {$ref: '#/components/schemas/Budget'}}}
    delete:
      operationId: remove_seat_budget
      summary: Remove a seat's budget
      description: >-
        It no longer holds the seat, though a team's budget may. The turn records stay. An unknown id is
        no refusal.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: keyed
      responses:
        '200':
          description: Whether there was one.
          content: {application/json: {schema: {$ref: '#/components/schemas/RemovedBudget'}}}
  /admin/budgets/teams/{channel}:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    put:
      operationId: set_team_budget
      summary: Set or change the budget that a channel's seats share
      description: Replaces both limits. What is spent stays, unless `reset` is set.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: keyed
      x-agora-refuses: [direct_channel, channel_not_found, out_of_range]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SetBudget'}}}
      responses:
        '200':
          description: The budget.
          content: {application/json: {schema: {$ref: '#/components/schemas/Budget'}}}
    delete:
      operationId: remove_team_budget
      summary: Remove a team's budget
      description: >-
        It no longer holds the channel's seats, though their own budgets may. The turn records stay. An
        unknown channel is no refusal.
      x-agora-role: operator
      x-agora-extension: true
      x-agora-retry: keyed
      responses:
        '200':
          description: Whether there was one.
          content: {application/json: {schema: {$ref: '#/components/schemas/RemovedBudget'}}}

components:
  parameters:
    usage_by:
      {name: by, in: query, description: What each row adds up., schema: {$ref: '#/components/schemas/UsageGrouping', default: seat}}
    usage_since:
      {name: since, in: query, description: Only turns that ended at or after this time., schema: {type: number, minimum: 0, maximum: 1.0e+15, default: 0}}
    usage_task:
      {name: task, in: query, description: Only the turns that worked on the task with this id., schema: {type: string, maxLength: 512}}
    utc_offset:
      {name: utc_offset, in: query, description: "Seconds east of UTC, for where a day begins.", schema: {type: integer, minimum: -86400, maximum: 86400, default: 0}}
  schemas:
    UsageGrouping: {type: string, enum: [seat, task, day]}
    TurnOutcome: {type: string, enum: [ok, failed, timeout, stopped]}
    Tokens:
      description: No token is counted under two kinds. Null is unknown.
      type: object
      properties:
        input: {type: [integer, 'null'], minimum: 0, maximum: 9007199254740991, default: null, description: "Of the prompt, neither read from a cache nor written to one."}
        cache_read: {type: [integer, 'null'], minimum: 0, maximum: 9007199254740991, default: null}
        cache_write: {type: [integer, 'null'], minimum: 0, maximum: 9007199254740991, default: null}
        output: {type: [integer, 'null'], minimum: 0, maximum: 9007199254740991, default: null, description: Reasoning included.}
    RecordTurn:
      type: object
      required: [cause, started_at, seconds, outcome]
      properties:
        cause: {type: string, maxLength: 64, description: "Why it ran, such as `obligation`, `broadcast` or `work`."}
        channel: {type: [string, 'null'], maxLength: 128, default: null}
        task: {type: [string, 'null'], maxLength: 512, default: null, description: The id of what it worked on in that channel.}
        harness: {type: [string, 'null'], maxLength: 64, default: null}
        model: {type: [string, 'null'], maxLength: 200, default: null}
        started_at: {type: number, minimum: 0, maximum: 1.0e+15}
        seconds: {type: number, minimum: 0, maximum: 1.0e+7}
        outcome: {$ref: '#/components/schemas/TurnOutcome'}
        tokens: {anyOf: [{$ref: '#/components/schemas/Tokens'}, {type: 'null'}], default: null}
        cost: {type: [number, 'null'], minimum: 0, maximum: 1.0e+6, default: null, description: "In US dollars, as the harness gave it."}
        moved: {type: [boolean, 'null'], default: null, description: "It settled a debt, or changed a task, a file or a commit."}
        loop_limit: {type: integer, minimum: 0, maximum: 1000000, default: 4, description: Turns in a row that may move nothing. 0 is no limit.}
      examples:
        - {cause: work, channel: design, task: task-1, harness: codex, model: gpt-5, started_at: 1790000000.0, seconds: 41.5, outcome: ok,
          tokens: {input: 1200, cache_read: 18000, cache_write: 0, output: 340}, moved: true}
    TurnRecord:
      type: object
      required: [number, id, seat, cause, channel, task, harness, model, ended_at, seconds, outcome, tokens, total_tokens, cost, moved]
      properties:
        number: {type: integer, description: Its place among all of the hub's records.}
        id: {type: string}
        seat: {type: string}
        cause: {type: string}
        channel: {type: [string, 'null']}
        task: {type: [string, 'null']}
        harness: {type: [string, 'null']}
        model: {type: [string, 'null']}
        ended_at: {type: number}
        seconds: {type: number}
        outcome: {type: string, description: "`ok`, `failed`, `timeout` or `stopped`."}
        tokens: {$ref: '#/components/schemas/Tokens'}
        total_tokens: {type: [integer, 'null'], description: The kinds that are known. Null if none is.}
        cost: {type: [number, 'null']}
        moved: {type: [boolean, 'null']}
      examples:
        - {number: 7, id: 5f0c2a9e41d7, seat: ben, cause: work, channel: design, task: task-1, harness: codex, model: gpt-5, ended_at: 1790000041.5,
          seconds: 41.5, outcome: ok, tokens: {input: 1200, cache_read: 18000, cache_write: 0, output: 340}, total_tokens: 19540, cost: null, moved: true}
    TurnRecordList: {type: array, items: {$ref: '#/components/schemas/TurnRecord'}}
    Spend:
      description: A sum over turns. A figure is null if there are turns and none of them gave it.
      type: object
      required: [turns, seconds, tokens, total_tokens, cost, turns_without_tokens, turns_without_cost]
      properties:
        turns: {type: integer}
        seconds: {type: number}
        tokens: {$ref: '#/components/schemas/Tokens'}
        total_tokens: {type: [integer, 'null']}
        cost: {type: [number, 'null']}
        turns_without_tokens: {type: integer, description: "Above 0, the true count is higher."}
        turns_without_cost: {type: integer, description: "Above 0, the true cost is higher."}
    UsageRow:
      type: object
      required: [key, channel, spent, unmoved]
      properties:
        key: {type: [string, 'null'], description: "The seat, the task, or the day as `2026-01-31`. Null for the turns with no task."}
        channel: {type: [string, 'null'], description: The task's. Otherwise null.}
        spent: {$ref: '#/components/schemas/Spend'}
        unmoved: {$ref: '#/components/schemas/Spend', description: The part of it that went on turns that moved nothing.}
    UsageReport:
      type: object
      required: [by, since, rows, spent, unmoved]
      properties:
        by: {type: string}
        since: {type: number}
        rows: {type: array, items: {$ref: '#/components/schemas/UsageRow'}, description: "By channel, then by key. Null comes last."}
        spent: {$ref: '#/components/schemas/Spend'}
        unmoved: {$ref: '#/components/schemas/Spend'}
      examples:
        - by: seat
          since: 0
          rows: []
          spent: {turns: 0, seconds: 0, tokens: {input: 0, cache_read: 0, cache_write: 0, output: 0}, total_tokens: 0, cost: 0, turns_without_tokens: 0, turns_without_cost: 0}
          unmoved: {turns: 0, seconds: 0, tokens: {input: 0, cache_read: 0, cache_write: 0, output: 0}, total_tokens: 0, cost: 0, turns_without_tokens: 0, turns_without_cost: 0}
    SetBudget:
      description: At least one limit. The first that is reached holds.
      type: object
      properties:
        tokens: {type: [integer, 'null'], minimum: 0, maximum: 9007199254740991, default: null, description: Of all kinds together.}
        cost: {type: [number, 'null'], minimum: 0, maximum: 1.0e+9, default: null, description: In US dollars.}
        reset: {type: boolean, default: false, description: Count from nothing again.}
      examples:
        - {tokens: 20000000, cost: 25}
    Budget:
      type: object
      required: [scope, name, tokens, cost, since, spent_tokens, spent_cost, turns, turns_without_tokens, turns_without_cost, state]
      properties:
        scope: {type: string, description: "`seat` or `team`."}
        name: {type: string, description: The seat or the channel.}
        tokens: {type: [integer, 'null'], description: Null for no limit.}
        cost: {type: [number, 'null'], description: Null for no limit.}
        since: {type: number, description: When it was first set or last reset.}
        spent_tokens: {type: [integer, 'null'], description: Null if there are turns and none gave a count.}
        spent_cost: {type: [number, 'null'], description: Null if there are turns and none gave a cost.}
        turns: {type: integer}
        turns_without_tokens: {type: integer}
        turns_without_cost: {type: integer}
        state: {type: string, description: "`ok`, `low` from `budget_warning_percent` on, or `spent`."}
      examples:
        - {scope: team, name: design, tokens: 20000000, cost: 25, since: 1790000000.0, spent_tokens: 19540, spent_cost: null, turns: 1,
          turns_without_tokens: 0, turns_without_cost: 1, state: ok}
    BudgetList: {type: array, items: {$ref: '#/components/schemas/Budget'}}
    RemovedBudget:
      type: object
      required: [removed]
      properties:
        removed: {type: boolean}
      examples:
        - {removed: true}
