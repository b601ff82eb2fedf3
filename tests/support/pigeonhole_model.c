#include "tests/support/support.h"

Model *pigeonhole_model(int holes) {
    g_autoptr(GString) text =
        g_string_new("features\n Root\n  optional\n   Free\n   Loft\n    mandatory\n");
    for (int pigeon = 0; pigeon <= holes; pigeon++) {
        g_string_append_printf(text, "     P%d\n      or\n", pigeon);
        for (int hole = 0; hole < holes; hole++)
            g_string_append_printf(text, "       P%dH%d\n", pigeon, hole);
    }
    g_string_append(text, "constraints\n Loft => Free\n Free | !Loft\n");
    for (int hole = 0; hole < holes; hole++)
        for (int pigeon = 0; pigeon <= holes; pigeon++)
            for (int other = 0; other < pigeon; other++)
                g_string_append_printf(text, " !(P%dH%d & P%dH%d)\n", pigeon, hole, other, hole);
    return model_from_text("pigeons.uvl", text->str);
}
