splex: 1
name: Shop
description: >-
  An online shop, with a monthly price for each feature and the faults of two versions.
  The prices and the faults are invented.

features:
  Shop:
    abstract: true
    mandatory:
      - Catalog:
          description: The pages that show the goods.
          attributes: {price: 20}
          optional:
            - Search:
                attributes: {price: 10}
            - Reviews:
                description: Customers rate what they bought.
                attributes: {price: 5}
      - Payment:
          abstract: true
          or:
            - Card:
                attributes: {price: 15}
            - Transfer:
                attributes: {price: 5}
            - Invoice:
                description: Customers pay after delivery.
                attributes: {price: 10}
      - Security:
          abstract: true
          alternative:
            - Standard:
                attributes: {price: 0}
            - High:
                description: A second factor at every payment.
                attributes: {price: 25}
    optional:
      - Accounts:
          attributes: {price: 10}
          optional:
            - Wishlist:
                attributes: {price: 5}
      - Guest_checkout:
          description: Buying without an account.
          attributes: {price: 5}

constraints:
  - Card => High
  - Reviews => Accounts
  - formula: Invoice => !Guest_checkout
    description: Nobody sends goods on credit to a stranger.
  - Accounts | Guest_checkout

faults:
  1.0:
    - {condition: Card, count: {minor: 2, major: 3, critical: 1}}
    - {condition: Search, count: {minor: 3, major: 1}}
    - {condition: Accounts, count: {minor: 1, major: 1}}
    - {condition: Invoice, severity: major}
    - {condition: Catalog, severity: minor}
    - {id: SHOP-17, condition: Card & Guest_checkout, severity: critical}
  2.0:
    - {condition: Card, count: {minor: 1, major: 2}}
    - {condition: Search, count: {minor: 2, major: 1}}
    - {condition: Wishlist, count: {minor: 2}}
    - {condition: Transfer, severity: major}
    - {id: SHOP-31, condition: Reviews & Search, severity: minor}
    - {id: SHOP-38, condition: Invoice & Standard, severity: critical}
    - {id: SHOP-44, condition: Wishlist & Guest_checkout & !Card, severity: major}
