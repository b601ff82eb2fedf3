splex: 1
name: m
description: d # one
features:
  R:
    abstract: yes
    optional:
    - A: &a {attributes: {p: 1.5, w: {value: 2, unit: kg}, s: {uvl: '[1]'}, t: x}}
    - B b: *a
    [1..2]: [C, "D.\"d"]
    groups:
    - or: {E: , F: {hidden: true, description: f}}
constraints:
- A => B b & !"D.\"d"
- {formula: 'avg(p) < 2 | atmost(1, C, -2*E)', description: w, disabled: true}
faults:
  1.0:
  - {condition: A, count: {minor: 2}}
  - {id: 1, condition: A & C, found_in: C, severity: major, count: 2}
