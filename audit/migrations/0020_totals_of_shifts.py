import django.db.models.deletion
from django.db import migrations, models

# What the stored reports state is copied now. The sweep replays each shift for the rest.
FROM_REPORTS = [
    """
    UPDATE audit_result AS result
    SET hand_win = (figures->>'hand_win')::numeric * unit,
        theoretical_win = (figures->>'theoretical_win')::numeric * unit
    FROM audit_report AS report, (SELECT 10::numeric ^ decimals AS unit FROM tables_house) AS house
    WHERE report.id = result.report_id
    """,
    """
    INSERT INTO audit_kindtotal (shift, table_id, gaming_day, opened, kind, wagered, hand_win)
    SELECT result.shift, result."table", result.gaming_day, result.opened,
        line.kind, line.wagered * unit, line.hand_win * unit
    FROM audit_result AS result JOIN audit_report AS report ON report.id = result.report_id,
        jsonb_to_recordset(figures->'by_kind')
            AS line (kind text, wagered numeric, hand_win numeric),
        (SELECT 10::numeric ^ decimals AS unit FROM tables_house) AS house
    """,
    """
    INSERT INTO audit_dealertotal (
        shift, table_id, gaming_day, opened, dealer, rounds, seconds, corrections, mispays,
        mistakes, tray_variance, worth
    )
    SELECT result.shift, result."table", result.gaming_day, result.opened,
        line.dealer, line.rounds, line.seconds, line.corrections, line.mispays,
        line.mistakes * unit, line.tray_variance * unit, line.worth * unit
    FROM audit_result AS result JOIN audit_report AS report ON report.id = result.report_id,
        jsonb_to_recordset(figures->'by_dealer') AS line (
            dealer bigint, rounds int, seconds int, corrections int, mispays int,
            mistakes numeric, tray_variance numeric, worth numeric
        ),
        (SELECT 10::numeric ^ decimals AS unit FROM tables_house) AS house
    """,
]


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0019_estimated_win_of_a_tray"),
        ("tables", "0021_wages"),
    ]

    operations = [
        migrations.CreateModel(
            name="DealerTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField(db_index=True)),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("dealer", models.BigIntegerField(db_index=True, null=True)),
                ("rounds", models.IntegerField()),
                ("seconds", models.IntegerField()),
                ("corrections", models.IntegerField()),
                ("mispays", models.IntegerField()),
                ("mistakes", models.BigIntegerField()),
                ("tray_variance", models.BigIntegerField(null=True)),
                ("worth", models.BigIntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HourUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField(db_index=True)),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("seconds", models.FloatField(default=0)),
                ("busy_seconds", models.FloatField(default=0)),
                ("seat_seconds", models.FloatField(default=0)),
                ("player_seconds", models.FloatField(default=0)),
                ("rounds", models.IntegerField(default=0)),
                ("bets", models.IntegerField(default=0)),
                ("staked", models.FloatField(default=0)),
                ("theoretical_win", models.FloatField(default=0)),
                ("start", models.DateTimeField()),
                ("week_hour", models.SmallIntegerField()),
                ("minimum", models.BigIntegerField()),
                ("bets_under_2", models.IntegerField(default=0)),
                ("staked_under_2", models.FloatField(default=0)),
                ("bets_under_3", models.IntegerField(default=0)),
                ("staked_under_3", models.FloatField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KindTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField(db_index=True)),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("kind", models.TextField()),
                ("wagered", models.BigIntegerField()),
                ("hand_win", models.BigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PayoutTest",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("table", models.TextField()),
                ("dealer", models.BigIntegerField(db_index=True)),
                ("began", models.DateTimeField()),
                ("rules", models.TextField()),
                ("asked", models.PositiveSmallIntegerField()),
                ("right", models.PositiveSmallIntegerField(null=True)),
                ("seconds", models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ShiftUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField(db_index=True)),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("seconds", models.FloatField(default=0)),
                ("busy_seconds", models.FloatField(default=0)),
                ("seat_seconds", models.FloatField(default=0)),
                ("player_seconds", models.FloatField(default=0)),
                ("rounds", models.IntegerField(default=0)),
                ("bets", models.IntegerField(default=0)),
                ("staked", models.FloatField(default=0)),
                ("theoretical_win", models.FloatField(default=0)),
                ("is_counted", models.BooleanField(default=False)),
                ("minimums", models.FloatField(default=0)),
                ("variance", models.FloatField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Stint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shift", models.BigIntegerField(db_index=True)),
                ("gaming_day", models.DateField(db_index=True)),
                ("opened", models.DateTimeField()),
                ("dealer", models.BigIntegerField(db_index=True, null=True)),
                ("rounds", models.IntegerField()),
                ("timed", models.IntegerField(default=0)),
                ("players", models.IntegerField(default=0)),
                ("players_squared", models.IntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("player_seconds", models.FloatField(default=0)),
                ("reviews", models.IntegerField(default=0)),
                ("not_accepted", models.IntegerField(default=0)),
                ("incidents", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="result",
            name="hand_win",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="theoretical_win",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="shift",
            name="is_timed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(
                condition=models.Q(("is_timed", False)), fields=["id"], name="shift_untimed"
            ),
        ),
        migrations.AddField(
            model_name="dealertotal",
            name="table",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="houruse",
            name="table",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="kindtotal",
            name="table",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="shiftuse",
            name="table",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.table",
            ),
        ),
        migrations.AddField(
            model_name="stint",
            name="table",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.table",
            ),
        ),
        *(migrations.RunSQL([statement]) for statement in FROM_REPORTS),
    ]
