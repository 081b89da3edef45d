"""What all orders have in common."""

from tracker.combat.value import Value


class Order(Value, tag_field="order", frozen=True):
    pass
