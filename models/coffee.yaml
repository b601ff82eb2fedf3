splex: 1
name: Coffee machine
description: A first model, small enough to count by hand. It has each basic relation once or twice.

features:
  Machine:
    mandatory:
      - Drinks:
          or: [Espresso, Cappuccino, Tea]
      - Water:
          alternative: [Tank, Mains]
    optional:
      - Frother
      - Portable

constraints:
  - Cappuccino => Frother # requires
  - Portable => !Mains # excludes
