/* A shop's checkout with five tests. Each test has one planted fault, which shows only when
 * certain features meet; checkout-faults.csv gives the conditions. Amounts are in cents.
 *
 *     splex reach checkout.uvl --tests checkout-tests.txt --compare -- ./checkout
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "splex.h"

typedef struct {
    const char *name;
    int quantity;
    int price;
} Item;

static const Item CART[] = {{"Notebook", 12, 250}, {"Fountain pen", 1, 2400}, {"Ink", 2, 333}};

enum {
    ITEMS = sizeof CART / sizeof *CART,
    BULK_QUANTITY = 10,
    MOST_PERCENT_OFF = 30,
    TAX_PERCENT = 20,
    POSTAGE = 490,
    EXPRESS_POSTAGE = 1290,
    GIFT_CARD_BALANCE = 1500,
    SMALLEST_COIN = 5,
    INSTALMENTS = 3
};

static int percent_off(const Item *item) {
    if (!splex_enabled("Discounts"))
        return 0;
    int percent = splex_enabled("Coupon") ? 20 : 0;
    if (splex_enabled("Loyalty"))
        percent += 5;
    if (item->quantity >= BULK_QUANTITY && splex_enabled("Bulk"))
        percent += 15; /* FAULT: with a coupon this passes the limit */
    return percent;
}

static int line_price(const Item *item) {
    return item->quantity * item->price * (100 - percent_off(item)) / 100;
}

static int subtotal(void) {
    int sum = 0;
    for (const Item *item = CART; item < CART + ITEMS; item++)
        sum += line_price(item);
    return sum;
}

static int with_tax(int amount) {
    if (splex_enabled("Tax") && !splex_enabled("TaxIncluded"))
        return amount + amount * TAX_PERCENT / 100;
    return amount;
}

static int delivery_fee(int value) {
    if (splex_enabled("Pickup"))
        return 0;
    bool express = splex_enabled("Express");
    int fee = express ? EXPRESS_POSTAGE : POSTAGE;
    if (splex_enabled("FreeShipping"))
        fee -= express ? POSTAGE + EXPRESS_POSTAGE : POSTAGE; /* FAULT: waives both rates */
    return splex_enabled("Insurance") ? fee + value / 100 : fee;
}

/* How much is taken from the customer. What no method covers is paid by invoice. */
static int collect(int due) {
    int gift = splex_enabled("GiftCard") ? GIFT_CARD_BALANCE : 0;
    int rest = due - gift;
    if (splex_enabled("Card")) {
        if (splex_enabled("Instalments")) /* FAULT: divides what was due before the gift card */
            return gift + INSTALMENTS * (due / INSTALMENTS) + due % INSTALMENTS;
    } else if (splex_enabled("Cash") && splex_enabled("CashRounding")) {
        rest -= rest % SMALLEST_COIN;
    }
    return gift + rest;
}

static int refund(const Item *item) {
    return line_price(item); /* FAULT: keeps the tax that was added at the till */
}

static void print_line(const char *label, int amount) {
    char money[32];
    if (splex_enabled("Yen"))
        snprintf(money, sizeof money, "Y%d", amount);
    else if (splex_enabled("Euro"))
        snprintf(money, sizeof money, "E%d,%02d", amount / 100, amount % 100);
    else if (splex_enabled("Dollar"))
        snprintf(money, sizeof money, "US$ %d.%02d", amount / 100, amount % 100);
    else
        exit(3); /* the model rules this out */

    int width = splex_enabled("Narrow") ? 20 : 40;
    int gap = width - (int)strlen(label) - (int)strlen(money);
    if (gap < 1) {
        fprintf(stderr, "a line does not fit the paper\n");
        abort(); /* FAULT: a long name and a long currency should wrap */
    }
    printf("%s%*s%s\n", label, gap, "", money);
}

/* Each test returns what went wrong, or NULL. */

static const char *test_price(void) {
    for (const Item *item = CART; item < CART + ITEMS; item++)
        if (100 * line_price(item) < (100 - MOST_PERCENT_OFF) * item->quantity * item->price)
            return "an item is sold below cost";
    return NULL;
}

static const char *test_delivery(void) {
    return delivery_fee(subtotal()) < 0 ? "the delivery fee is negative" : NULL;
}

static const char *test_payment(void) {
    int due = with_tax(subtotal());
    return abs(collect(due) - due) >= SMALLEST_COIN ? "the customer pays the wrong amount" : NULL;
}

static const char *test_receipt(void) {
    if (!splex_enabled("Receipt"))
        return NULL;
    if (splex_enabled("Itemized"))
        for (const Item *item = CART; item < CART + ITEMS; item++)
            print_line(item->name, item->quantity * item->price);
    print_line("Total", with_tax(subtotal()));
    return NULL;
}

static const char *test_refund(void) {
    if (splex_enabled("Refunds") && refund(&CART[1]) != with_tax(line_price(&CART[1])))
        return "the refund differs from the payment";
    return NULL;
}

static const struct {
    const char *name;
    const char *(*run)(void);
} TESTS[] = {{"price", test_price},
             {"delivery", test_delivery},
             {"payment", test_payment},
             {"receipt", test_receipt},
             {"refund", test_refund}};

/* Runs the test that is named, or all of them up to the first failure. */
int main(int argc, char **argv) {
    bool found = false;
    for (size_t i = 0; i < sizeof TESTS / sizeof *TESTS; i++) {
        if (argc > 1 && strcmp(argv[1], TESTS[i].name) != 0)
            continue;
        found = true;
        const char *problem = TESTS[i].run();
        if (problem) {
            printf("%s\n", problem);
            return 1;
        }
    }
    if (!found)
        fprintf(stderr, "usage: checkout [price|delivery|payment|receipt|refund]\n");
    return found ? 0 : 2;
}
