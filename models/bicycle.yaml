splex: 1
name: Bicycle
description: >-
  A model with three planted mistakes: a dead feature, a false-optional one and a redundant
  constraint. Find them, and ask why.

features:
  Bicycle:
    mandatory:
      - Frame:
          alternative: [Steel, Aluminium, Carbon]
      - Brakes:
          alternative: [Rim, Disc]
      - Lights:
          alternative: [Dynamo, Battery_lights]
    optional:
      - Motor:
          mandatory: [Battery]
      - Rack:
          optional: [Child_seat]
      - Reflectors
      - Racing_kit

constraints:
  - Motor => Disc
  - Carbon => !Rack
  - Lights => Reflectors
  - Racing_kit => Carbon
  - Racing_kit => Rack
  - Child_seat => !Carbon
