from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_index_events_by_shift"),
    ]

    operations = [
        migrations.AddField(
            model_name="policy",
            name="review_threshold",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="Once a shift's corrections are worth more to one seat, they go up for "
                "review. If this is empty, it is the variance threshold.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="approve_stakes",
            field=models.BooleanField(
                default=True,
                help_text="If not, the dealer may change it alone, and it goes up for review.",
                verbose_name="a supervisor approves a bet that is changed after a card is out",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="implied_stands",
            field=models.BooleanField(
                default=False,
                help_text="The dealer taps Hit for the rare hand that draws, "
                "and no Stand for the rest.",
                verbose_name="on hard 17 or more, a card goes to the next hand",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="quick_undo",
            field=models.BooleanField(
                default=False,
                help_text="Within 10 seconds and once a round, even if it ended the round. "
                "It is reviewed.",
                verbose_name="the dealer may undo a typed last card at once",
            ),
        ),
        # A table that exists goes on accepting what it did, until its manager says otherwise.
        migrations.RunSQL("UPDATE tables_table SET approve_stakes = false"),
    ]
