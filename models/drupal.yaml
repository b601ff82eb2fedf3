splex: 1
name: Drupal
description: >-
  The modules of Drupal 7.23, with their sizes and a year of faults in two versions. The figures
  are those of Tables 1 to 3 in Sánchez, Segura and Ruiz-Cortés, "The Drupal Framework: A Case
  Study to Evaluate Variability Testing Techniques" (VaMoS 2014). The tree and the constraints are
  a reconstruction from the paper's text and the modules' declared dependencies, which gives the
  paper's 28 features, 27 constraints and 96,768 configurations. Table 2's totals include the 12
  interaction faults, but the paper says neither under which module nor at which severity: each is
  assumed here to be a normal fault of the first module that Table 3 lists.

# Attributes: lines of code, commits, test cases and assertions (Table 1).
features:
  Drupal:
    mandatory:
      - Field:
          attributes: {loc: 9561, changes: 9, test_cases: 9, assertions: 870}
          mandatory:
            - Field_SQL_storage:
                attributes: {loc: 1428, changes: 2, test_cases: 1, assertions: 94}
            - Text:
                attributes: {loc: 1286, changes: 1, test_cases: 3, assertions: 444}
          optional:
            - List:
                attributes: {loc: 638, changes: 1, test_cases: 3, assertions: 232}
            - Number:
                attributes: {loc: 632, changes: 1, test_cases: 1, assertions: 87}
            - Options:
                attributes: {loc: 1057, changes: 1, test_cases: 2, assertions: 227}
      - Filter:
          attributes: {loc: 5206, changes: 3, test_cases: 9, assertions: 958}
      - Node:
          attributes: {loc: 11397, changes: 4, test_cases: 32, assertions: 1391}
          optional:
            - Blog:
                attributes: {loc: 647, changes: 0, test_cases: 1, assertions: 244}
            - Book:
                attributes: {loc: 2734, changes: 1, test_cases: 1, assertions: 531}
            - Forum:
                attributes: {loc: 3262, changes: 2, test_cases: 2, assertions: 677}
      - System:
          attributes: {loc: 23478, changes: 16, test_cases: 58, assertions: 2138}
      - User:
          attributes: {loc: 10117, changes: 12, test_cases: 23, assertions: 1355}
    optional:
      - Aggregator:
          attributes: {loc: 4384, changes: 1, test_cases: 12, assertions: 985}
      - Block:
          attributes: {loc: 3806, changes: 3, test_cases: 9, assertions: 675}
      - Comment:
          attributes: {loc: 6547, changes: 1, test_cases: 14, assertions: 3287}
      - Ctools:
          attributes: {loc: 9267, changes: 24, test_cases: 7, assertions: 121}
          optional:
            - Ctools_access_ruleset:
                attributes: {loc: 385, changes: 1, test_cases: 0, assertions: 0}
            - Ctools_custom_content:
                attributes: {loc: 326, changes: 0, test_cases: 0, assertions: 0}
            - Views_content:
                attributes: {loc: 3468, changes: 1, test_cases: 0, assertions: 0}
      - Field_UI:
          attributes: {loc: 3895, changes: 3, test_cases: 3, assertions: 287}
      - File:
          attributes: {loc: 2428, changes: 1, test_cases: 39, assertions: 2293}
      - Image:
          attributes: {loc: 6570, changes: 3, test_cases: 13, assertions: 811}
      - Taxonomy:
          attributes: {loc: 6625, changes: 4, test_cases: 14, assertions: 677}
      - Testing:
          attributes: {loc: 3002, changes: 0, test_cases: 12, assertions: 219}
      - Views:
          attributes: {loc: 70372, changes: 43, test_cases: 51, assertions: 1089}
          optional:
            - Views_UI:
                attributes: {loc: 2462, changes: 2, test_cases: 9, assertions: 538}

constraints:
  - Comment => Text
  - Comment => Field
  - Comment => Field_SQL_storage
  - Field_UI => Field
  - Field_UI => Field_SQL_storage
  - File => Field
  - File => Field_SQL_storage
  - Forum => Taxonomy
  - Forum => Comment
  - Forum => Options
  - Forum => Text
  - Forum => Field
  - Forum => Field_SQL_storage
  - Image => File
  - Image => Field
  - Image => Field_SQL_storage
  - List => Options
  - List => Field_SQL_storage
  - Number => Field_SQL_storage
  - Options => Field_SQL_storage
  - Taxonomy => Options
  - Taxonomy => Field
  - Taxonomy => Field_SQL_storage
  - Text => Field_SQL_storage
  - Views => Ctools
  - Views_content => Views
  - Views_UI => Ctools

faults:
  7.22:
    - {condition: Ctools, count: {minor: 7, normal: 130, major: 20, critical: 8}}
    - {condition: System, count: {minor: 4, normal: 23, major: 4, critical: 2}}
    - {condition: Taxonomy, count: {normal: 20, major: 4, critical: 1}}
    - {condition: Comment, count: {minor: 2, normal: 16, major: 2, critical: 1}}
    - {condition: Node, count: {minor: 2, normal: 17, critical: 2}}
    - {condition: Views_content, count: {minor: 1, normal: 18, major: 2}}
    - {condition: User, count: {minor: 4, normal: 15}}
    - {condition: File, count: {minor: 1, normal: 14, major: 3}}
    - {condition: Block, count: {minor: 2, normal: 12, major: 2, critical: 1}}
    - {condition: Filter, count: {normal: 10, major: 1}}
    - {condition: Image, count: {normal: 9, major: 1, critical: 1}}
    - {condition: Field_UI, count: {minor: 3, normal: 7}}
    - {condition: Aggregator, count: {normal: 6, major: 1}}
    - {condition: Testing, count: {normal: 4, major: 2, critical: 1}}
    - {condition: Book, count: {minor: 1, normal: 5}}
    - {condition: Text, count: {normal: 5}}
    - {condition: Forum, count: {normal: 3, major: 1}}
    - {condition: Blog, count: {normal: 2, major: 1}}
    - {condition: Views, count: {normal: 2}}
    - {condition: Number, count: {normal: 1}}
  7.23:
    # Table 2, less the interaction faults below.
    - {condition: Ctools, count: {minor: 7, normal: 122, major: 20, critical: 8}}
    - {condition: System, count: {minor: 4, normal: 19, major: 4, critical: 2}}
    - {condition: Taxonomy, count: {normal: 23, major: 4, critical: 1}}
    - {condition: Views_content, count: {minor: 1, normal: 18, major: 2}}
    - {condition: Node, count: {minor: 2, normal: 16, critical: 2}}
    - {condition: Comment, count: {minor: 2, normal: 12, major: 2, critical: 2}}
    - {condition: File, count: {minor: 1, normal: 15, major: 3}}
    - {condition: User, count: {minor: 4, normal: 12}}
    - {condition: Block, count: {minor: 2, normal: 9, major: 2, critical: 1}}
    - {condition: Image, count: {normal: 9, major: 1, critical: 1}}
    - {condition: Filter, count: {normal: 9, major: 1}}
    - {condition: Aggregator, count: {normal: 7}}
    - {condition: Field_UI, count: {minor: 3, normal: 4}}
    - {condition: Testing, count: {normal: 4, major: 2, critical: 1}}
    - {condition: Book, count: {minor: 1, normal: 4}}
    - {condition: Text, count: {normal: 4}}
    - {condition: Forum, count: {normal: 3}}
    - {condition: Blog, count: {major: 1}}
    - {condition: Views, count: {normal: 1}}
    # Table 3.
    - {id: 1, condition: Blog & User, found_in: Blog, severity: normal}
    - {id: 2, condition: Comment & User, found_in: Comment, severity: normal}
    - {id: 3, condition: Ctools & User, found_in: Ctools, severity: normal}
    - {id: 4, condition: Ctools & Text, found_in: Ctools, severity: normal}
    - {id: 5, condition: Ctools & User, found_in: Ctools, severity: normal}
    - {id: 6, condition: Ctools & Views_content & Filter, found_in: Ctools, severity: normal}
    - {id: 7, condition: Ctools & Text, found_in: Ctools, severity: normal}
    - {id: 8, condition: Ctools & Views, found_in: Ctools, severity: normal}
    - {id: 9, condition: Ctools & Taxonomy, found_in: Ctools, severity: normal}
    - {id: 10, condition: Ctools & Taxonomy, found_in: Ctools, severity: normal}
    - {id: 11, condition: System & User, found_in: System, severity: normal}
    - {id: 12, condition: User & Image, found_in: User, severity: normal}
