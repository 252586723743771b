version: 1
title: Claim packs
rules:
  - id: problem-id-differs
    title: A record names another pack
    severity: error
    layer: code
    why: A record that was copied from another pack may be about another problem.
    remedy: Use the id in problem.json, or move the record to its own pack.
    failing: {like: [claim-pack], edits: {claims.json: {'botany/shade': 'botany/light'}}}
    passing: {like: [claim-pack]}

  - id: evidence-not-found
    title: A claim cites evidence that is not in the pack
    severity: error
    layer: code
    why: A reader cannot follow the claim to what backs it.
    remedy: Correct the id, or add the record to evidence.json.
    failing: {like: [claim-pack], edits: {claims.json: {'["trial"]': '["trials"]'}}}
    passing: {like: [claim-pack]}

  - id: red-team-review-missing
    title: A high-safety claim asks for no red-team review
    severity: error
    layer: code
    why: Where acting on a claim could do harm, the format demands that someone tries to break it.
    remedy: Add "red-team-reviewer" to `review_required`.
    failing: {like: [claim-pack], edits: {claims.json: {'"low"': '"high"'}}}
    passing: {like: [claim-pack], edits: {claims.json: {'"low"': '"high"', '"replicator"': '"red-team-reviewer"'}}}

  - id: claim-not-found
    title: A replication is of a claim that is not in the pack
    severity: error
    layer: code
    why: It cannot be told what was replicated.
    remedy: Correct `claim_id`, or move the record to the claim's pack.
    failing: {like: [claim-pack], edits: {replication.json: {'"taller"': '"tall"'}}}
    passing: {like: [claim-pack]}

  - id: record-id-repeated
    title: Two records share an id
    severity: error
    layer: code
    why: A reference to the id could mean either.
    remedy: Give each record an id of its own.
    failing:
      like: [claim-pack]
      files:
        replications.json: |
          {"id": "second-trial", "claim_id": "taller", "replicator": "Example College",
           "replication_date": "2026-02-01", "method": "Re-ran the analysis on the data.",
           "environment": {"runtime": "R 4.4.2", "os": "Debian 12"}, "input_hash": "<digest>", "result": "confirmed",
           "divergence": "No divergence detected.", "confidence": "high"}
    passing: {like: [claim-pack]}

  - id: replication-not-independent
    title: The replicator is the submitter
    severity: error
    layer: code
    why: A re-run by the same hands carries the same unstated assumptions.
    remedy: Have someone else replicate the claim. A re-run of one's own can be filed as evidence.
    failing: {like: [claim-pack], edits: {replication.json: {'Example Institute': '@examplelab'}}}
    passing: {like: [claim-pack]}

  - id: replicated-without-confirmation
    title: A claim is marked replicated, but nothing confirms it
    severity: error
    layer: code
    why: Readers take the status on trust.
    remedy: Add the confirming replication, or set `status` to "needs-replication".
    failing: {like: [claim-pack], edits: {replication.json: {'"confirmed"': '"inconclusive"'}}}
    passing: {like: [claim-pack]}

  - id: replication-link-broken
    title: A claim lists a replication that is not of it
    severity: error
    layer: code
    why: The claim seems better tested than it is.
    remedy: Correct the id in `replication_records`, or the replication's `claim_id`.
    failing: {like: [claim-pack], edits: {claims.json: {'second-trial': 'third-trial'}}}
    passing: {like: [claim-pack]}

  - id: divergence-not-stated
    title: A replication does not say what differed
    severity: error
    layer: code
    why: A result other than a confirmation can be acted on only if it says what came out differently.
    remedy: Say what differed, or write "No divergence detected." for a confirmed result.
    failing: {like: [claim-pack], edits: {replication.json: {'"confirmed"': '"failed"'}}}
    passing: {like: [claim-pack], edits: {replication.json: {'"confirmed"': '"failed"', 'No divergence detected.': 'The gain was 0 mm.'}}}

  - id: confirmed-with-divergence
    title: A confirmed replication describes a divergence
    severity: warning
    layer: code
    why: Either the result or the description may be overstated.
    remedy: If nothing differed, write "No divergence detected."; otherwise consider "partially-confirmed".
    failing: {like: [claim-pack], edits: {replication.json: {'No divergence detected.': 'The gain was half as large.'}}}
    passing: {like: [claim-pack]}

  - id: replication-predates-claim
    title: A replication is dated before its claim
    severity: warning
    layer: code
    why: One of the dates is mistaken, or the re-run was not a test of this claim.
    remedy: Check both dates.
    failing: {like: [claim-pack], edits: {replication.json: {'2026-02-01': '2025-02-01'}}}
    passing: {like: [claim-pack]}

  - id: date-in-the-future
    title: A record is dated in the future
    severity: error
    layer: code
    why: A record says what has happened.
    remedy: Correct the date.
    failing: {like: [claim-pack], edits: {replication.json: {'2026-02-01': '2999-02-01'}}}
    passing: {like: [claim-pack]}

  - id: replicated-despite-failure
    title: A replicated claim also has a failed replication
    severity: warning
    layer: code
    why: The status alone hides that the re-runs disagree.
    remedy: Explain the failure in the claim's `limitations`, or lower its status.
    failing: {like: [claim-pack], edits: {replication.json: {'"confirmed"': '"failed"'}}}
    passing: {like: [claim-pack]}

  - id: input-hash-placeholder
    title: A replication's input hash is a placeholder
    severity: warning
    layer: data
    why: Nobody can tell which data were used.
    remedy: Give the SHA-256 of the data, as `sha256sum FILE` prints it.
    failing: {like: [claim-pack], edits: {replication.json: {'<digest>': '00000000'}}}
    passing: {like: [claim-pack]}

  - id: pack-not-whole
    title: A reference cannot be checked outside its pack
    severity: note
    layer: code
    why: What the record refers to is not in its folder, so only its own form was checked.
    remedy: Validate it in the pack's folder, beside problem.json and the other records.
    failing: {like: [claim-pack], files: {problem.json: null}}
    passing: {like: [claim-pack]}
