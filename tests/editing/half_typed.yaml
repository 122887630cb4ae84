# Each case has `text` in the place of the rule `mid`. It draws `faults`, as codes with the text that each starts at,
# and the rules before and after it are still checked.
an unclosed quote: {text: "  mid:\n    doc: \"Half\n    result: 1", faults: [[yaml, '"Half']], keeps: true}
an unclosed single quote: {text: "  mid:\n    result: 'Half", faults: [[yaml, "'Half"]], keeps: true}
an unclosed bracket: {text: "  mid:\n    result: [1, 2", faults: [[yaml, "["]], keeps: true}
an unclosed brace: {text: "  mid: {result: 1", faults: [[yaml, "{"]]}
an unclosed brace of parameters: {text: "  mid:\n    params: {a: int\n    result: a", faults: [[yaml, "{"]]}
an unclosed brace of several lines: {text: "  mid: {doc: a,\n    result: 1", faults: [[yaml, "{"]]}
a key without its colon: {text: "  mid:\n    doc: a\n    result", faults: [[yaml, result]]}
a first key without its colon: {text: "  mid:\n    doc\n    result: 1", faults: [[yaml, doc]], keeps: true}
a heading without its colon: {text: "  mid\n    result: 1", faults: [[yaml, mid]]}
a name in the margin: {text: "  mid:\n    doc: a\nx\n    result: 1", faults: [[yaml, x]], keeps: true}
a local without its colon: {text: "  mid:\n    let:\n      a: 1\n      b 2\n    result: a + b", faults: [[yaml, b 2]]}
a colon without its space: {text: "  mid:\n    doc: a\n    result:1", faults: [[yaml, ":1"]]}
too far in: {text: "  mid:\n    doc: a\n      result: 1", faults: [[yaml, result]]}
not far enough in: {text: "  mid:\n    doc: a\n   result: 1", faults: [[yaml, result]]}
a heading that is not far enough in: {text: " mid:\n    result: 1", faults: [[yaml, mid]]}
a stray dash: {text: "  mid:\n    result: 1\n    -", faults: [[yaml, "-"]], keeps: true}
a stray dash at the top: {text: "  mid:\n    -\n    doc: a\n    result: 1", faults: [[yaml, doc]], keeps: true}
a tab: {text: "  mid:\n    doc: a\n\tresult: 1", faults: [[yaml, "\t"]], keeps: true}
several tabs: {text: "  mid:\n\tdoc: a\n\tresult: 1", faults: [[yaml, "\t"]], keeps: true}
a repeated key: {text: "  mid:\n    result: 1\n    result: 2", faults: [[repeated-key, "result: 2"]], keeps: true}
a repeated section: {text: "rules:\n  mid: {result: 1}", faults: [[repeated-key, rules]], drops_last: true}
a colon in a value: {text: "  mid:\n    doc: Note: this\n    result: 1", faults: [[needs-quotes, Note]], keeps: true}
a control character: {text: "  mid:\n    doc: a\a\n    result: 1", faults: [[yaml, "\a"]], keeps: true}
a step: {text: "  mid:\n    do:\n      - a = 1\n      - say: \"{a\n    result: a", faults: [[yaml, '"{a']], keeps: true}
a step in the column of its key:
  {text: "  mid:\n    do:\n    - a = 1\n    - \"b = 2\n    result: b", faults: [[yaml, '"b']], keeps: true}
two in a row:
  {text: "  mid:\n    doc: a: b\n    result: [1", faults: [[needs-quotes, "a: b"], [yaml, "["]], keeps: true}
an anchor that is copied: {text: "  mid: &m {result: 1\n  copy: *m", faults: [[yaml, "{"]]}
a quote after a heading: {text: "  mid: \"\n    result: 1", faults: [[yaml, '"']]}
a brace after a heading: {text: "  mid: {\n    result: 1", faults: [[yaml, "{"]]}
