splex: 1
name: Degree
description: >-
  A year of study, to show groups with bounds, several groups under one feature, and a constraint
  on the sum of an attribute.

features:
  Degree:
    abstract: true
    mandatory:
      - Foundations:
          attributes: {credits: 15}
      - Electives:
          abstract: true
          [2..3]:
            - Compilers:
                attributes: {credits: 10}
            - Databases:
                attributes: {credits: 5}
            - Graphics:
                attributes: {credits: 10}
            - Networks:
                attributes: {credits: 5}
            - Testing:
                attributes: {credits: 5}
    alternative:
      - Thesis:
          attributes: {credits: 30}
      - Project:
          attributes: {credits: 20}
          optional:
            - Placement:
                attributes: {credits: 10}
    [0..1]:
      - French:
          attributes: {credits: 5}
      - Spanish:
          attributes: {credits: 5}

constraints:
  - Placement => Databases | Testing
  - formula: sum(credits) >= 60 & sum(credits) <= 70
    description: A full year, and not much more.
