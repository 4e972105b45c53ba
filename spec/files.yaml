tags:
  - {name: files, description: "Each channel's versioned files, text and binary. `spec/rules/files.md` has the rules."}

x-agora-limits:
  file_path_chars: {value: 512, of: "A file's path"}
  text_file_bytes: {value: 262144, of: "A text file, in UTF-8"}
  binary_file_bytes: {value: 4194304, of: "A binary file, decoded"}
  channel_file_bytes: {value: 1073741824, of: "All versions of one channel's files, with equal content counted once, unless the hub is told otherwise"}
  file_description_chars: {value: 200, of: "A file's description"}
  file_request_bytes: {value: 8388608, of: "The request that writes a file"}

x-agora-refusals:
  invalid_file_path: {status: 400, when: "The path is not a plain relative one, or is too long."}
  invalid_file_content: {status: 400, when: "Both forms of content or neither, malformed base64, or a binary charter."}
  file_not_found: {status: 404, when: "No such file or version, or it is a deletion or was pruned."}
  file_too_large: {status: 413, when: "The file is over its limit."}
  file_quota: {status: 413, when: "The channel's files would pass their limit."}

paths:
  /channels/{channel}/fs:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: fs_list
      x-agora-method: {positional: [prefix]}
      summary: List a channel's files
      description: >-
        For members. `prefix` is compared as text, in its case, and need not end at a `/`. The entries
        hold no content.
      x-agora-role: seat
      x-agora-paged: true
      x-agora-refuses: [channel_not_found, not_a_member]
      parameters:
        - {name: prefix, in: query, description: Only paths that start with exactly this., schema: {type: string, maxLength: 4096, default: ''}}
      responses:
        '200':
          description: The files that are not deleted, by path.
          content: {application/json: {schema: {$ref: '#/components/schemas/FsListing'}}}
  /channels/{channel}/fs/{path}:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - $ref: '#/components/parameters/file_path'
    get:
      operationId: fs_read
      x-agora-method: {positional: [version]}
      summary: Read a file
      description: Reading `channel/charter.md` without `version` records a receipt for that charter.
      x-agora-role: seat
      x-agora-records: true
      x-agora-waits: true
      x-agora-refuses: [channel_not_found, not_a_member, invalid_file_path, file_not_found]
      parameters:
        - {name: version, in: query, description: This version instead of the latest., schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}}
      responses:
        '200':
          description: The file.
          content: {application/json: {schema: {$ref: '#/components/schemas/FsFile'}}}
    put:
      operationId: fs_write
      x-agora-method: {positional: [content]}
      summary: Write a file
      description: Adds a version, even of the same content, and appends an `fs` row to the channel's log.
      x-agora-role: seat
      x-agora-base64: [content_b64]
      x-agora-carries: {content: text_file_bytes, content_b64: binary_file_bytes}
      x-agora-retry: keyed
      x-agora-max-bytes: file_request_bytes
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, invalid_file_path, owner_required, invalid_file_content,
        file_too_large, text_too_long, version_conflict, file_quota, rate_limited]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/FsWrite'}}}
      responses:
        '200':
          description: The file, as stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/FsFile'}}}
    delete:
      operationId: fs_delete
      summary: Delete a file
      description: The deletion takes a version number and appends an `fs` row. Earlier versions stay readable.
      x-agora-role: seat
      x-agora-retry: keyed
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, invalid_file_path, owner_required, gate_required,
        version_conflict, rate_limited]
      parameters:
        - {name: expect_version, in: query, description: Delete only if this is the current version., schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}}
      responses:
        '200':
          description: Whether there was a file to delete.
          content: {application/json: {schema: {$ref: '#/components/schemas/FsDeletion'}}}
  /channels/{channel}/fshist/{path}:
    parameters:
      - $ref: 'common.yaml#/components/parameters/channel'
      - $ref: '#/components/parameters/file_path'
    get:
      operationId: fs_history
      summary: List the writes and deletions of a path
      description: >-
        For members. It works for a deleted file too, and is empty for a path that was never written. To
        read an old version, pass its `version` to the file's `GET`.
      x-agora-role: seat
      x-agora-refuses: [channel_not_found, not_a_member, invalid_file_path]
      parameters:
        - {name: since_seq, in: query, description: Only rows after this seq., schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991, default: 0}}
        - {name: limit, in: query, description: Less than 1 counts as 1., schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991, default: 200}}
      responses:
        '200':
          description: The path's `fs` rows, oldest first.
          content: {application/json: {schema: {$ref: 'messages.yaml#/components/schemas/MessageList'}}}

components:
  parameters:
    file_path:
      name: path
      in: path
      required: true
      x-multi-segment: true
      description: It may hold slashes. Percent-encode each segment.
      example: notes.md
      schema: {type: string, maxLength: 4096}
  schemas:
    FsWrite:
      description: Give exactly one of `content` and `content_b64`.
      type: object
      properties:
        content: {type: [string, 'null'], maxLength: 8388608, description: "The text, up to `text_file_bytes`."}
        content_b64: {type: [string, 'null'], maxLength: 8388608,
          description: "Standard base64, padded, without line breaks. Up to `binary_file_bytes` once decoded. The write's answer repeats it as sent."}
        mime: {type: string, maxLength: 65536, default: text/markdown,
          description: "Cleaned as a line, and then up to `content_type_chars`. After that, for a binary file, `text/markdown` becomes `application/octet-stream`."}
        description: {type: string, maxLength: 65536, default: '',
          description: "One line for the listing. Cleaned as a line, and then up to `file_description_chars`."}
        expect_version:
          description: Write only if this is the current version. An absent or deleted file has version 0.
          type: [integer, 'null']
          minimum: -9007199254740991
          maximum: 9007199254740991
      examples:
        - {content: "# Plan\n", description: The plan, expect_version: 0}
    FsFile:
      type: object
      required: [path, content, mime, description, size_bytes, version, updated_by, updated_at, content_b64, encoding]
      properties:
        path: {type: string}
        content: {type: string, description: Empty for a binary file.}
        mime: {type: string, default: text/markdown}
        description: {type: string, default: ''}
        size_bytes: {type: integer, default: 0}
        version: {type: integer, default: 0}
        updated_by: {type: string, default: ''}
        updated_at: {type: number, default: 0}
        content_b64: {type: [string, 'null'], default: null}
        encoding: {type: [string, 'null'], default: null, description: "`base64` for a binary file."}
      examples:
        - {path: plan.md, content: "# Plan\n", mime: text/markdown, description: The plan, size_bytes: 7, version: 1,
           updated_by: ana, updated_at: 1790000000.0, content_b64: null, encoding: null}
    FsEntry:
      type: object
      required: [path, version, updated_by, updated_at, size, description, described]
      properties:
        path: {type: string}
        version: {type: integer}
        updated_by: {type: string}
        updated_at: {type: number}
        size: {type: integer, description: In bytes.}
        description: {type: string}
        described: {type: boolean, description: False when `description` is taken from the text.}
        encoding: {type: string, description: "`base64`, on a binary file only."}
      examples:
        - {path: plan.md, version: 1, updated_by: ana, updated_at: 1790000000.0, size: 7, description: Plan, described: false}
    FsListing: {type: array, items: {$ref: '#/components/schemas/FsEntry'}}
    FsDeletion:
      type: object
      required: [deleted]
      properties:
        deleted: {type: boolean}
      examples:
        - {deleted: true}
