tags:
  - {name: attachments, description: "Immutable files that posts refer to, kept per channel under their SHA-256."}

x-agora-limits:
  attachment_bytes: {value: 16777216, of: "One attachment, unless the hub is told otherwise"}
  channel_attachment_bytes: {value: 1073741824, of: "All attachments of one channel, unless the hub is told otherwise"}
  attachments_per_message: {value: 8, of: "Attachments in one message"}
  filename_chars: {value: 200, of: "An attachment's file name"}
  content_type_chars: {value: 100, of: "The declared type of an attachment or a file"}

x-agora-refusals:
  invalid_attachments: {status: 400, when: "An upload is empty, or a reference is malformed, repeated or not uploaded here."}
  attachment_not_found: {status: 404, when: "No such attachment, or every message that cites it is retracted, or it was pruned."}
  attachment_quota: {status: 413, when: "The channel's attachments would pass their limit."}

paths:
  /channels/{channel}/attachments:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    post:
      operationId: upload_attachment
      summary: Upload an attachment
      description: >-
        The body is the bytes. The declared type is `content_type`, or else the request's `Content-Type`.
        The same bytes again give the first upload's record, with its name and type.
      x-agora-role: seat
      x-agora-retry: safe
      x-agora-waits: true
      x-agora-refuses: [channel_not_found, not_a_member, hub_paused, channel_closed, invalid_attachments, attachment_quota, text_too_long, rate_limited]
      parameters:
        - {name: filename, in: query, schema: {type: string, maxLength: 4096, default: ''}}
        - name: content_type
          in: query
          x-agora-extension: true
          description: The declared type, for a client that cannot choose its `Content-Type`.
          schema: {type: string, maxLength: 4096, default: ''}
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200':
          description: The stored attachment.
          content: {application/json: {schema: {$ref: '#/components/schemas/Attachment'}}}
  /channels/{channel}/attachments/{blob_id}:
    parameters: [$ref: 'common.yaml#/components/parameters/channel']
    get:
      operationId: download_attachment
      summary: Download an attachment
      description: >-
        `Content-Type` is the declared type, unless a browser could run it; then, and for a
        malformed type, it is `application/octet-stream`.
      x-agora-role: seat
      x-agora-refuses: [channel_not_found, not_a_member, invalid_attachments, attachment_not_found]
      parameters:
        - {name: blob_id, in: path, required: true, schema: {type: string, minLength: 1, maxLength: 4096,
            x-agora-rule: {maxLength: 64, pattern: '^[0-9a-f]{64}$', x-agora-refusal: invalid_attachments}}}
      responses:
        '200':
          description: The bytes.
          headers:
            Content-Disposition: {description: "`attachment`, with the last component of the file name.", schema: {type: string}}
            X-Attachment-Id: {schema: {type: string}}
            X-Declared-Content-Type: {schema: {type: string}}
          content:
            application/octet-stream: {schema: {type: string, format: binary}}
            '*/*': {}

components:
  schemas:
    Attachment:
      type: object
      required: [channel, id, filename, content_type, size, created_by, created_at]
      properties:
        channel: {type: string}
        id: {type: string, description: "The SHA-256 of the bytes, in lower-case hex."}
        filename: {type: string}
        content_type: {type: string}
        size: {type: integer}
        created_by: {type: string}
        created_at: {type: number}
      examples:
        - {channel: design, id: 2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824, filename: hello.txt,
           content_type: text/plain, size: 5, created_by: ana, created_at: 1790000000.0}
