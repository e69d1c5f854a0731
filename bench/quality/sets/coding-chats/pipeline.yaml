conversations:
  - id: c1
    at: 2026-03-02T09:00:00Z
    messages:
      - id: c1m1
        speaker: user
        text: |-
          Hi! This is going to be a bit long, sorry in advance. I work in the office of a bakery chain with 14 shops and I've somehow become "the data person". I'm not really a programmer, I spent six years in accounts payable and then did an evening course in Python last autumn, so I know loops and functions and a bit of pandas and that's about where it ends. At the moment every shop manager phones in tomorrow's order based on gut feeling, and we throw away a depressing amount of bread. My boss wants something that predicts how much of each product each shop will sell, that runs by itself every night, and that the ordering tablets can ask for numbers. What I have is a folder of CSV exports from the tills going back to January 2023, one row per receipt line. I've been reading about Airflow and FastAPI and Docker and honestly I have about forty tabs open and feel worse than when I started. Where would you begin if you were me?
      - id: c1m2
        speaker: assistant
        text: |-
          You can close most of those tabs. Predicting how much of each product each shop will sell is a well-understood problem, and it splits into stages that are each useful on their own.

          1. **Load and clean.** Read the till exports with pandas and produce one table with a row per shop, product and day. Expect trouble with encodings, duplicates, dates and missing days. This is usually more than half of the work.
          2. **Build a baseline.** Use a very simple rule as a forecast and measure how wrong it is. Without that number you can't tell whether a model is any good.
          3. **Try a real model.** Keep it only if it clearly beats the baseline on weeks it has never seen.
          4. **Schedule it.** This is what Airflow is for: running the steps in order every night, retrying failures and telling you when something breaks.
          5. **Serve it.** FastAPI gives the ordering tablets an address to ask for numbers.
          6. **Package it.** Docker makes it run the same way on a server as on your own computer.

          For now, ignore 3 to 6. A layout that will grow with you:

          ```
          bakecast/
            data/raw/        # exports exactly as received
            data/clean/
            src/load.py
            src/clean.py
            notebooks/
            tests/
          ```

          The one rule to adopt today is never to edit anything in `data/raw`, and in particular never to open and re-save those files in Excel. If every correction lives in code, you can rebuild everything when you find a mistake. Start by reading a single file and tell me what you see.
      - id: c1m3
        speaker: user
        text: |-
          Well that didn't take long. First file, first line of code:

          ```
          >>> df = pd.read_csv("data/raw/export_20230109.csv")
          UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe8 in position 412: invalid continuation byte
          ```

          In Notepad it looks perfectly fine:

          ```
          shop_id;receipt_no;sold_at;sku;name;qty;amount
          03;88412;2023-01-08 07:14:09;00417;Brioche crème;2;5,80
          ```

          Is the file corrupt or is it me?
      - id: c1m4
        speaker: assistant
        text: |-
          Neither. The file is simply not UTF-8, which is what pandas assumes. Byte `0xe8` is the "è" in "crème" in several older Western European encodings. Your sample also shows two other things pandas needs to be told: the columns are separated by semicolons, and the amounts use a decimal comma.

          Try this:

          ```python
          df = pd.read_csv(path, sep=";", decimal=",", encoding="latin-1")
          print(df.head())
          print(df.dtypes)
          ```

          Then check a few things:

          - `amount` should be `float64`. If it says `object`, some values weren't understood as numbers.
          - Product names with accents should look right.
          - The row count should roughly match the number of lines in the file.

          You'll see advice online to use `encoding_errors="ignore"`. Avoid that: it makes the error go away by silently dropping characters, and then the same product can appear under two spellings.
      - id: c1m5
        speaker: user
        text: |-
          It loads now, but it's not right. The "Menu 5€" comes out as "Menu 5\x80" and "Sandwich œuf" has a little box in it. And worse, the sku 00417 has turned into 417 and shop 03 is just 3, so nothing matches the product list I got from purchasing, which has all 186 products with five-character codes. Do I have to glue the zeros back on by hand?
      - id: c1m6
        speaker: assistant
        text: |-
          No gluing needed, and the `\x80` is a useful clue: my first guess was slightly off. Latin-1 has no euro sign and no "œ". The Windows variant of it has both, so that's what your tills write.

          The zeros vanish because pandas sees digits and assumes a number. A code is really a label (you'd never add two of them together), so declare it as text when reading:

          ```python
          def read_export(path):
              return pd.read_csv(
                  path,
                  sep=";",
                  decimal=",",
                  encoding="cp1252",
                  dtype={"shop_id": "string", "sku": "string", "receipt_no": "string"},
                  parse_dates=["sold_at"],
              )
          ```

          Converting afterwards with `astype(str)` doesn't help, since by then the information is already gone. Use the same `dtype` when you read the list from purchasing, so both sides of a join have the same type.

          Keep this as the only place in the project that calls `read_csv` on an export. When the till vendor changes something, you'll have one function to fix.
      - id: c1m7
        speaker: user
        text: |-
          Beautiful, euros and eggs are back. So I got ambitious and tried all of them:

          ```python
          everything = pd.DataFrame()
          for f in glob.glob("data/raw/*.csv"):
              everything = pd.concat([everything, read_export(f)])
          ```

          The fan went mad for ten minutes and then the terminal just said `Killed`. No traceback, nothing. It's about 21 million lines altogether I think. I'm on a work ThinkPad with 16 GB, Windows 11, running Ubuntu through WSL2 because the course teacher told us to, and there's no chance of getting a better one this year. Someone on a forum said that for this size I need Spark. Please tell me I don't need to learn Spark as well?
      - id: c1m8
        speaker: assistant
        text: |-
          You don't need to learn Spark. A bare `Killed` means Linux ran out of memory and stopped the process, and WSL2 only gets part of the machine's memory by default.

          Two things make the loop expensive. Calling `concat` inside it copies everything collected so far on every pass. And text columns are heavy: the product name is stored again for every single receipt line.

          You don't actually need all the receipt lines at once. Shrink each file to daily totals first, then combine the small results a single time:

          ```python
          def summarise(path):
              df = read_export(path).drop(columns="name")
              df["day"] = df["sold_at"].dt.normalize()
              return df.groupby(["shop_id", "sku", "day"], as_index=False).agg(
                  units=("qty", "sum"),
                  revenue=("amount", "sum"),
                  last_sale=("sold_at", "max"),
              )

          parts = [summarise(p) for p in sorted(Path("data/raw").glob("*.csv"))]
          daily = pd.concat(parts, ignore_index=True)
          ```

          Only one raw file is in memory at a time, and the result should be around two million rows, which pandas handles comfortably.

          Other habits that help with memory in general:

          - `usecols=` to skip columns you never look at
          - the `category` type for text with few distinct values
          - `df.memory_usage(deep=True)` to see where the space is going
          - restarting the notebook kernel now and then, since old variables hang around
      - id: c1m9
        speaker: user
        text: |-
          Fifty seconds and no fan! Being who I am, the first thing I did was reconcile it against the ledger, and revenue for 2025 is 3.1% too high. I dug around and it seems that when a till loses its connection, the vendor sends that shop's whole day again in a later export, sometimes with corrections. How do I get rid of the doubles?
      - id: c1m10
        speaker: assistant
        text: |-
          Reconciling against the ledger is an excellent instinct, and it catches problems that no error message would.

          The standard tool for doubles is `drop_duplicates`. Have a look at them before removing anything:

          ```python
          dupes = df[df.duplicated(keep=False)]
          print(dupes.sort_values(["shop_id", "receipt_no"]).head(20))

          df = df.drop_duplicates(subset=["shop_id", "receipt_no", "sold_at", "sku"])
          ```

          A few notes on how it behaves:

          - Without `subset`, rows count as duplicates only when every column matches.
          - `keep="first"` is the default, while `keep="last"` retains the later row.
          - It returns a new frame, so remember to assign the result.

          Because the vendor sends the day again in a later export, you'll need to run it over the receipt lines of several files together. Try it on one month and compare that month with the ledger.
      - id: c1m11
        speaker: user
        text: |-
          Hmm, now my test month is too LOW, by nearly 6%. I think I see why. When somebody buys three croissants the staff often just hit the croissant button three times, so there are three identical lines on the same receipt in the same second and they're all real. And voided receipts that were taken out in the corrected version are still in there from the first version. So I can't tell a real double from a fake double by looking at the row. Am I stuck?
      - id: c1m12
        speaker: assistant
        text: |-
          You're not stuck, but you're right that row-level `drop_duplicates` is the wrong tool here, so take it out. Three presses of the croissant button and a re-sent line look exactly alike.

          It helps to ask what unit actually gets repeated. It's not a line or a receipt, it's a shop's entire day. The later delivery is a replacement for the earlier one, which also explains the voided receipts: they're absent from the replacement, so no comparison between rows could ever remove them.

          So record which file each total came from, and for every shop and day keep only what came from the newest file. Your file names contain the date, so they sort correctly:

          ```python
          parts = [summarise(p).assign(source=p.name) for p in paths]
          daily = pd.concat(parts, ignore_index=True)

          newest = daily.groupby(["shop_id", "day"])["source"].transform("max")
          daily = daily[daily["source"] == newest]
          ```

          Note that `sku` is deliberately not in that `groupby`. If a product appeared only in the first version of the day, you want it to disappear along with the rest of that version.
      - id: c1m13
        speaker: user
        text: |-
          Within 12 euros of the ledger for the whole year. I could cry. Next thing: a blog told me to always make timestamps timezone aware, so I did, and got

          ```
          AmbiguousTimeError: Cannot infer dst time from 2023-10-29 02:11:40, try using the 'ambiguous' argument
          ```

          You might wonder who buys bread at two in the morning. Our station shop has a hatch that stays open until 3 on Friday and Saturday nights for people coming out of the bars. What do I put for ambiguous?
      - id: c1m14
        speaker: assistant
        text: |-
          That's the night the clocks went back, so 02:11 happened twice and pandas can't know which one the till meant. The `ambiguous` argument accepts:

          - `"infer"`, which works it out from the order of the rows
          - `"NaT"`, which blanks out those timestamps
          - an array of booleans, if you know for each row whether it was summer time

          The usual first attempt is:

          ```python
          df = df.sort_values(["shop_id", "receipt_no"])
          df["sold_at"] = df["sold_at"].dt.tz_localize(
              "Europe/Brussels", ambiguous="infer", nonexistent="shift_forward"
          )
          ```

          `nonexistent` covers the opposite case in spring, when an hour is skipped. The blog's advice is sound in general: time zones matter whenever you compare times from different places or calculate durations across a clock change. Whether inference succeeds depends on there being sales in both of the repeated hours.
      - id: c1m15
        speaker: user
        text: |-
          Same error with infer, just on a different row. Also it occurs to me that what the hatch sells at 1am on Saturday is really Friday's baking, so it's being counted on the wrong day anyway. Is there a way to fix both at once?
      - id: c1m16
        speaker: assistant
        text: |-
          Yes, and it means less code. All your shops are in one time zone and you only need daily totals, so it makes no difference which of the two 02:11s a sale belongs to. Remove `tz_localize` entirely and leave the timestamps as plain wall-clock time.

          Then define a trading day that rolls over at 04:00 instead of at midnight, by shifting back before you take the date:

          ```python
          df["day"] = (df["sold_at"] - pd.Timedelta(hours=4)).dt.normalize()
          ```

          A sale at 01:00 on Saturday becomes 21:00 on Friday for the purpose of grouping, so it's counted against the batch it was baked in. Both repeated hours on the October night land on the same trading day, and the daylight saving error can't occur any more.

          Put this in `summarise` in place of the earlier `day` line, and check that the vendor's re-sent days follow the same boundary. Most tills close their day after the last sale, so they normally do.
      - id: c1m17
        speaker: user
        text: |-
          They do, I checked three of them. Now I plotted rye loaves for one shop and the line has holes in it. Some holes are days where we just didn't sell any, but five of the shops are shut on Mondays, and the riverside one was closed for seven weeks in summer 2024 after the cellar flooded (I was there with a mop, it was awful). I was going to do fillna(0) on the lot and move on. Is that OK or is it one of those things that bites you later?
      - id: c1m18
        speaker: assistant
        text: |-
          It's one of those things that bites you later. The holes look identical on a chart, but they mean different things:

          - **Open, product on offer, nobody bought it.** That's a true zero.
          - **Shop shut.** Customers had no chance to buy, so demand is unknown.
          - **Product not launched yet, or discontinued.** There should be no row at all.

          If you write zeros for closed days, a model learns that people stopped wanting bread. Seven weeks of zeros would drag down that shop's averages and teach it that every summer is dead, and you'd under-order for a long time after reopening. So closed days stay as missing values and are left out of training and scoring, and only open days get zeros.

          You can derive "open" from the data, as any day on which the shop sold anything:

          ```python
          open_days = daily[["shop_id", "day"]].drop_duplicates().assign(is_open=True)

          full = grid.merge(daily, on=["shop_id", "sku", "day"], how="left")
          full = full.merge(open_days, on=["shop_id", "day"], how="left")
          mask = full["is_open"].eq(True) & full["units"].isna()
          full.loc[mask, "units"] = 0
          ```

          Here `grid` holds every calendar date between the first and the last sale of each shop and product. Keep the closed dates in it as rows. Later on, "seven rows back" then really does mean "a week ago", which makes the forecasting code much easier to get right.
      - id: c1m19
        speaker: user
        text: |-
          Makes sense. Where should I save the cleaned table, another CSV or a proper database?
      - id: c1m20
        speaker: assistant
        text: |-
          There are four reasonable candidates:

          | Option | Good | Less good |
          |---|---|---|
          | CSV | opens anywhere | forgets column types, slow, large |
          | Parquet | keeps types, small, fast | not readable in a text editor |
          | SQLite | SQL with no server | one writer at a time |
          | Postgres | many readers and writers | a server to run and look after |

          Another CSV would bring back the problems you just solved, because every reader would have to get the options right again. A proper database earns its keep when several programs use the data at the same moment, and right now there's only you.

          I'd go with Parquet for the time being:

          ```python
          full.to_parquet("data/clean/daily_sales.parquet", index=False)
          full = pd.read_parquet("data/clean/daily_sales.parquet")
          ```

          You'll need `pyarrow` installed. Wrap those two lines in `save_daily()` and `load_daily()` and use only the wrappers elsewhere, so changing your mind later is cheap.
      - id: c1m21
        speaker: user
        text: |-
          OK, cleaned sales live in Parquet, decided. It's 19 MB, which feels like it must be a mistake but everything's there. While looking at charts I found some crazy spikes, like 300 mini sandwiches on a random Wednesday in a shop that normally does 25. Those are catering orders for offices and funerals, they're booked days ahead and baked separately but rung through the same till. By the way if you give me plotting code, please don't use red against green, I'm colour blind that way and I spent ten minutes thinking two lines were one. What do people do about spikes like that?
      - id: c1m22
        speaker: assistant
        text: |-
          There are three common approaches to spikes:

          1. **Cap the daily totals**, for example at the 99th percentile. Easy, but it also flattens real peaks such as Christmas Eve, which are exactly the days you most want to get right.
          2. **Flag them statistically**, by distance from a rolling median. More adaptive, but harder to explain.
          3. **Remove them at the source**, using what you know about the business.

          Since catering orders are booked days ahead and baked separately, they aren't part of the walk-in demand you're forecasting, so the third is the best fit. A very large quantity on a single receipt line is a decent sign of one:

          ```python
          is_bulk = df["qty"] > BULK_LIMIT
          df = df[~is_bulk]
          ```

          To choose the limit, plot the distribution of line quantities and look for a gap:

          ```python
          ax = df["qty"].plot.hist(bins=100, logy=True, color="#0072B2")
          ax.axvline(40, color="#E69F00", linestyle="--")
          ```

          Somewhere between 30 and 50 is a sensible first guess. Do your ledger reconciliation before this filter, since the ledger naturally includes those orders.
      - id: c1m23
        speaker: user
        text: |-
          There's a dip around 40, so anything over 40 on one line counts as catering and gets dropped. Now for measuring. Every tutorial uses MAPE so I copied this

          ```python
          mape = (abs(actual - forecast) / actual).mean() * 100
          ```

          and tried it with "same as yesterday" as a pretend forecast, and the answer is `inf`. I'm fairly sure my forecast isn't infinitely bad. What's going on?
      - id: c1m24
        speaker: assistant
        text: |-
          Your forecast is only finitely bad. The formula divides by what was actually sold, and you now have honest zeros in the table.

          You could filter those rows out, but MAPE would still mislead you. Predicting 3 walnut loaves when you sold 1 is a 200% error, while predicting 440 baguettes when you sold 400 is 10%. The average ends up dominated by slow sellers, although the baguette mistake put twenty times as many items in the bin.

          The usual alternatives:

          - **MAE**: average miss in units. Clear, but hard to compare between big and small shops.
          - **RMSE**: punishes large misses more heavily. Hard to explain to colleagues.
          - **WAPE**: total units missed divided by total units sold.

          Use WAPE as your headline number. It copes with days of no sales, weights products by their volume, and is still a percentage that your boss can read.

          ```python
          def wape(actual, forecast):
              return (actual - forecast).abs().sum() / actual.sum()

          def bias(actual, forecast):
              return (forecast - actual).sum() / actual.sum()
          ```

          Report bias next to it. Two forecasts can miss by the same amount overall while one is always too high and the other always too low, and those have very different consequences in a shop.
      - id: c1m25
        speaker: user
        text: |-
          WAPE it is. I think I'll forecast 14 days ahead, since two weeks sounds like a respectable amount. You mentioned a baseline at the beginning. What should that be exactly, and do I test it with train_test_split like we did in the course?
      - id: c1m26
        speaker: assistant
        text: |-
          Not with `train_test_split`. It shuffles the rows, so you'd be using next Thursday to predict last Tuesday. With time series, the test period must always come after the training period.

          For a bakery, the day of the week is the strongest pattern by far, so a good baseline is the average of the same weekday over the last four weeks:

          ```python
          def baseline(history, cutoff):
              start = cutoff - pd.Timedelta(days=28)
              recent = history[(history["day"] > start) & (history["day"] <= cutoff)]
              return (
                  recent.assign(weekday=recent["day"].dt.dayofweek)
                  .groupby(["shop_id", "sku", "weekday"], as_index=False)["units"]
                  .mean()
                  .rename(columns={"units": "forecast"})
              )
          ```

          To evaluate it, replay the past:

          1. Pick a cutoff date and hide everything after it.
          2. Forecast the 14 days ahead.
          3. Compare with what really sold.
          4. Move the cutoff forward and repeat.

          This is called a rolling backtest. One test window can be lucky or unlucky, so I recommend twelve cutoffs, four weeks apart, which covers nearly a year with Easter, the summer holidays and December in it. Keep the same cutoffs for every model you ever try, or the scores won't be comparable.
      - id: c1m27
        speaker: user
        text: |-
          Took me over lunch but it runs. The four-week average gets a WAPE of 27.4%. No idea if that's good. For context, we currently bin about 11% of everything we bake, which I know because I used to book the write-offs, and the charity only collects twice a week.

          Something's been nagging me though. If the croissants are gone by ten in the morning, the till says we sold 80, but maybe we could have sold 130. Won't the forecast learn 80, and then we bake 80, and sell out again forever?
      - id: c1m28
        speaker: assistant
        text: |-
          A score in the twenties is normal at the level of one product in one shop on one day, so you have a fair baseline to beat.

          And yes, the thing nagging you is real. It's called censored demand: sales are the smaller of what people wanted and what was on the shelf. A forecast trained on sales can lock in a shortage exactly as you describe.

          Ways to deal with it, from simple to elaborate:

          - **Flag likely sell-outs.** If a product normally sells until late afternoon and today's last sale was at 10:05, it probably ran out. You already keep `last_sale`.
          - **Leave flagged days out of training.** Simple, but it removes your busiest days.
          - **Scale them up** by the share of a normal day's sales that happens after that time.
          - **Use delivery figures.** If delivered equals sold, it sold out. This is the most reliable, if the records exist.
          - **Order a bit above the forecast**, so that higher demand gets a chance to show itself.

          I wouldn't correct anything yet. Add the flag, count how often it fires, and keep it as a column. A correction built on guesses can do more harm than the original problem, and you'll judge it better once there's a real model to compare with.
      - id: c1m29
        speaker: user
        text: |-
          Flag added, it fires on about 8% of rows. Housekeeping question. I've been pip installing things wherever and now the notebook finds pyarrow but the terminal doesn't. I also have Anaconda on here from the course. And I saw an example project where everything was a class like AbstractBaseLoader and I got completely lost, I really do much better with plain functions and a comment saying why, so please keep it that way for me. What's the least painful way to tidy up the packages?
      - id: c1m30
        speaker: assistant
        text: |-
          The notebook and the terminal are using two different Pythons. You can confirm it by running `import sys; print(sys.executable)` in each.

          There are many tools for this (conda, Poetry, uv, pip-tools) and all of them work. The least painful for you is the built-in one, because it carries straight over to Docker later:

          ```bash
          conda deactivate
          python3 -m venv .venv
          source .venv/bin/activate
          pip install pandas pyarrow matplotlib pytest ipykernel
          pip freeze > requirements.txt
          python -m ipykernel install --user --name bakecast
          ```

          The last line is the one that cures your problem: it registers this environment with Jupyter. Pick "bakecast" from the kernel menu and both will see the same packages.

          A few habits to go with it:

          - Activate the environment whenever you open a new terminal.
          - Put `.venv/` and `data/` in `.gitignore`.
          - Update `requirements.txt` whenever you install something.

          Nothing in this project needs an inheritance tree, so don't feel that you're missing out on the professional way of doing it.
      - id: c1m31
        speaker: user
        text: |-
          Sorted. One more weird thing. I joined on the product list to get the categories:

          ```python
          print(len(full))    # 2214630
          full = full.merge(products, on="sku", how="left")
          print(len(full))    # 2301774
          ```

          I thought a left join was like VLOOKUP and couldn't add rows. Where did 87 thousand extra come from?
      - id: c1m32
        speaker: assistant
        text: |-
          That's the big difference from VLOOKUP. VLOOKUP stops at the first match, while `merge` returns every match. If a code appears twice in the product list, each sales row for it comes out twice, and your totals are inflated without any warning.

          Find the culprits:

          ```python
          products[products.duplicated("sku", keep=False)].sort_values("sku")
          ```

          Lists from purchasing often get a new row whenever a price or recipe changes. If so, keep the latest row per code, and ask pandas to enforce that from now on:

          ```python
          products = products.sort_values("valid_from").drop_duplicates("sku", keep="last")
          full = full.merge(products, on="sku", how="left", validate="many_to_one")
          ```

          With `validate`, a repeated code on the right-hand side raises a `MergeError` instead of quietly multiplying rows. I'd put it on every lookup-style join you write. Adding `indicator=True` is handy for the opposite problem, as it shows which sales rows found no product at all.
      - id: c1m33
        speaker: user
        text: |-
          Yep, seven products had two rows after a price change. It scares me how many of today's mistakes gave no error at all. Should I be writing tests, and if so what would I even test?
      - id: c1m34
        speaker: assistant
        text: |-
          Yes, and it helps to separate two kinds.

          **Tests of your code** use tiny invented inputs where you know the right answer. Today's surprises make an ideal list:

          - a product code keeps its exact spelling after loading
          - a re-sent day is counted once
          - three identical lines on one receipt are counted three times
          - a closed day is treated differently from a day without sales

          ```python
          def test_wape_is_zero_for_perfect_forecast():
              sold = pd.Series([0, 5, 10])
              assert wape(sold, sold) == 0
          ```

          **Checks on your data** run on the real thing every time it's loaded:

          - no repeated combination of shop, product and day
          - no dates in the future
          - every shop that should have been open is present
          - the total is in a believable range

          For the last one, a simple starting rule is to stop the run if a day's units differ by more than 30% from the same weekday a week earlier.

          There are frameworks for this, such as Great Expectations and pandera, but for four checks they'd be more to learn than they save. Write one `check_daily(df)` function that raises `ValueError` with a clear message. Don't chase a coverage percentage either; add a test each time something surprises you.
      - id: c1m35
        speaker: user
        text: |-
          Done, four tests and the 30% check. I just showed the charts to my boss in the corridor and she was actually excited, which has never happened. She says two weeks is more than anybody needs and flour is ordered ten days out, so make that 10 days ahead instead of 14. She also wants it in the shops before the summer. I only get Mondays and Tuesdays for this project, the rest of the week I'm still doing supplier invoices, so it'll be a few weeks until I'm back. What should I do in the meantime, in what order?
      - id: c1m36
        speaker: assistant
        text: |-
          That's a great result for one day. In order:

          1. **Commit everything to git**, without the data folder.
          2. **Move the code out of the notebook** into functions that take a date and do the work for that date. A scheduler will need exactly that shape.
          3. **Put the numbers in one settings file**: the horizon, the catering limit, the hour the day rolls over and the tolerance of the volume check. They'll probably all change, and you don't want to hunt for them.
          4. **Rerun the backtest** with the shorter horizon so that your baseline score stays comparable.
          5. **Ask the till vendor** when the nightly export is ready and how you can fetch it automatically.
          6. **Ask IT for a server.** This tends to take longest, so send the request early.
          7. **Try a model or two**, with the same cutoffs as the baseline.

          If there's time left, spend a morning in a shop and watch how the order is actually placed. You'll learn things about sell-outs, deliveries and habits that aren't in any export, and the managers will be more willing to trust numbers from someone who came and asked.

          Leave Airflow and Docker until the whole thing runs from one command. Automating a script that works is fairly easy, whereas debugging the script and the scheduler together is not.
  - id: c2
    at: 2026-03-31T08:30:00Z
    messages:
      - id: c2m1
        speaker: user
        text: |-
          Hello again, it's the bakery forecasting person. Quick recap since I assume you don't remember: till exports in CSV, cleaned with pandas into a daily table per shop and product, saved as Parquet, forecasting 10 days ahead, and a simple weekday average as the thing to beat. It all runs from one command now and I'm quite proud. IT finally gave me a virtual machine, Ubuntu with 4 cores and 8 GB and an 80 GB disk, in the cupboard at the central bakery, and they made it very clear that whatever goes on it is my problem.

          So today is Airflow day. I downloaded the official docker-compose.yaml for 2.10 and started it, and there are now seven containers, including something called redis and something called a triggerer, and the machine is so slow that I can watch my own typing arrive. The web page loads about one time in three. I haven't even added my own code yet! Is this normal, and do I really need all of these?
      - id: c2m2
        speaker: assistant
        text: |-
          It's normal for that file, and no, you don't need all of them. The official compose file demonstrates a setup that can spread work over many machines.

          What the containers do:

          - **scheduler** decides what should run and when
          - **webserver** is the page you're trying to load
          - **postgres** holds Airflow's own records
          - **redis** and **worker** are the queue and the task runner for Celery
          - **triggerer** supports a special kind of waiting task
          - **init** runs once to set things up

          Celery exists to hand tasks to other computers. You have one machine and a handful of tasks a night, so the queue and the worker eat memory and add two things that can break, with nothing in return. Switch to LocalExecutor, where the scheduler runs the tasks itself:

          ```yaml
          environment:
            AIRFLOW__CORE__EXECUTOR: LocalExecutor
            AIRFLOW__CORE__LOAD_EXAMPLES: "false"
            AIRFLOW__CORE__PARALLELISM: "4"
            AIRFLOW__WEBSERVER__WORKERS: "2"
          ```

          Then delete the redis, worker, triggerer and flower services, along with the Celery settings and the `depends_on` entry for redis. Run `docker compose down --remove-orphans`, start it again, and look at `docker stats`. You should be left with three running containers and plenty of room.
      - id: c2m3
        speaker: user
        text: |-
          So much better. But I mounted my data folder and the very first task dies:

          ```
          File "/opt/airflow/src/clean.py", line 61, in save_daily
              df.to_parquet(path, index=False)
          PermissionError: [Errno 13] Permission denied: '/opt/airflow/data/clean/daily_sales.parquet'
          ```

          I can write to that folder myself with no trouble. The top answer online says chmod -R 777, which even I can tell is a bit dodgy. What's the proper way?
      - id: c2m4
        speaker: assistant
        text: |-
          Your instinct is right: 777 lets every account on the machine change your data, and new files would still get the wrong owner.

          A mounted folder keeps the ownership it has on the host, and Linux compares numeric user ids, not names. You're probably user 1000, while the Airflow image runs as 50000 unless told otherwise. To the folder, the container is a stranger.

          The compose file already has a setting for this. From the folder that contains it:

          ```bash
          echo "AIRFLOW_UID=$(id -u)" >> .env
          sudo chown -R "$(id -u):0" data logs dags
          docker compose up -d --force-recreate
          ```

          The first line makes the containers run with your id. The second repairs anything already created under the other one. Recreating matters, because a plain `restart` doesn't pick up changes to `.env`.

          To verify, run `docker compose exec airflow-scheduler id` and check that the number matches yours. Keep `.env` out of git, since it's specific to this machine.
      - id: c2m5
        speaker: user
        text: |-
          That worked. Here's my DAG, mostly stitched together from tutorials:

          ```python
          @dag(schedule="0 2 * * *", start_date=datetime(2023, 1, 1))
          def nightly():
              @task
              def fetch():
                  return download_export("sftp.example.com", date.today())

              @task
              def clean(path):
                  return build_daily(path)   # a DataFrame

              @task
              def forecast(df):
                  write_forecast(df)

              forecast(clean(fetch()))
          ```

          I picked 2am because it seemed like a nice quiet time. I switched it on and it immediately started making hundreds and hundreds of runs, the whole page is filling up with little squares. I've paused it in a panic. What did I do?!
      - id: c2m6
        speaker: assistant
        text: |-
          Nothing is damaged, and nearly everyone does this once. Airflow reads `start_date` as "there should be a run for every interval since then", so it set out to create one for each night since January 2023. This is called catchup, and in your version it's on by default.

          ```python
          @dag(
              schedule="0 2 * * *",
              start_date=pendulum.datetime(2026, 3, 30, tz="Europe/Brussels"),
              catchup=False,
              max_active_runs=1,
              default_args={"retries": 2, "retry_delay": timedelta(minutes=10)},
          )
          ```

          `catchup=False` stops it from filling in the past, and `max_active_runs=1` keeps two runs from writing the same output together. While it's still paused, delete the queued runs under Browse, DAG Runs, otherwise they'll carry on when you unpause.

          Two more things in that code:

          - Without a time zone on `start_date`, the schedule is in UTC, so your 2am wouldn't be the 2am on your wall. I've added one.
          - `date.today()` means that rerunning last Tuesday's task fetches today's file. Accept `data_interval_end` as an argument of the task and take the date from that.

          Also check whether the export actually exists at that hour. A quiet time is only useful if the data has arrived.
      - id: c2m7
        speaker: user
        text: |-
          Oh. Good point, the vendor's email says the export is ready "by about 4:15", so 2am would have been fetching nothing. I'll run it at 04:30 then. Now the clean task does all its work and then falls over at the very end, with a huge message about XCom and not being able to serialize something. I never asked for any XCom. What is it and why is it touching my DataFrame?
      - id: c2m8
        speaker: assistant
        text: |-
          You asked for it without knowing. Each task runs as a separate process, so when one returns a value, Airflow has to store it somewhere for the next. That store is XCom, and it lives in Airflow's own database. It's meant for small things such as a date, a count or a file name, not for two million rows.

          You may come across suggestions to enable pickling, to call `df.to_json()`, or to configure a custom backend. The first two would put a full copy of your table into that database every night, and the third is more machinery than you need.

          The simple pattern is to write the data to disk and hand over only its location:

          ```python
          @task
          def clean(raw_path, ds=None):
              out = f"/opt/airflow/data/staging/daily_{ds}.parquet"
              build_daily(raw_path).to_parquet(out, index=False)
              return out

          @task
          def forecast(daily_path):
              write_forecast(pd.read_parquet(daily_path))
          ```

          Having the run date in the name means a rerun overwrites its own file and nobody else's. It's also good for debugging: when a step fails, you can open exactly the input it saw in a notebook.
      - id: c2m9
        speaker: user
        text: |-
          Works. The "about" in "about 4:15" worries me though. I looked at the timestamps on their server and a few times a month it's more like 4:50. Should I just put a time.sleep in a while loop until the file shows up?
      - id: c2m10
        speaker: assistant
        text: |-
          It would work, but a sleeping loop occupies a task slot, looks like a hang in the interface, and never gives up unless you remember to make it. Airflow has a purpose-built kind of task for waiting, called a sensor.

          ```python
          from airflow.providers.sftp.sensors.sftp import SFTPSensor

          wait = SFTPSensor(
              task_id="wait_for_export",
              sftp_conn_id="till_vendor",
              path="/out/export_{{ data_interval_end | ds_nodash }}.csv",
              poke_interval=300,
              timeout=60 * 60,
              mode="reschedule",
          )
          wait >> fetch()
          ```

          This looks for the file every five minutes and lets the rest continue as soon as it's there. After an hour it fails, so you'll know that the export is really missing and not merely late. `mode="reschedule"` frees the slot between checks.

          Set up `till_vendor` under Admin, Connections, so that the login details stay out of your code and out of git.

          One thing to watch for: a file can be visible while it's still being uploaded. If you ever get a suspiciously short one, ask the vendor whether they write under a temporary name and rename at the end.
      - id: c2m11
        speaker: user
        text: |-
          Lovely. Now the fun part, models. Over the last weeks I tried Prophet, because everyone recommends it, one model for each shop and product. It got 24.9% but a single fit of everything took 3 hours 40 on my laptop and I had to leave it on the kitchen table overnight. Then I followed a LightGBM tutorial, one model for everything, and it trains in four minutes and gets 6.2%!!! These are the features:

          ```python
          g = df.groupby(["shop_id", "sku"])["units"]
          df["lag_1"] = g.shift(1)
          df["lag_7"] = g.shift(7)
          df["mean_3"] = g.transform(lambda s: s.rolling(3).mean())
          df["weekday"] = df["day"].dt.dayofweek
          ```

          I've already half written the email to my boss. Am I a genius or is something wrong?
      - id: c2m12
        speaker: assistant
        text: |-
          Please hold the email. When a score improves that dramatically, the model has almost always been allowed to see the answer. Day-to-day sales of a single product in a single shop contain a lot of pure chance, and no method can predict that part.

          The general name for this is leakage, and it comes in several forms:

          - shuffling rows before splitting, so that the future ends up in the training set
          - computing averages or scaling factors over the whole history, test period included
          - using a column that's only known afterwards, such as the day's revenue
          - windows that include the day being predicted
          - lags that wouldn't be available yet when the forecast is made

          You have the last two. `rolling(3).mean()` covers today and the two days before, so a third of that feature is the very number you're predicting. And `lag_1` is fine for tomorrow, but when you forecast next week's Friday, you don't yet know next week's Thursday. In your test those values were filled in from real sales, a luxury that the nightly run will never have.

          A good question to ask of every feature is: "standing in the bakery on the morning the forecast is made, could I write this number down?" Weekday, month, public holidays and product category all pass. Anything derived from sales passes only if it's old enough.

          There are a few ways of organising that. You can predict one day at a time and feed predictions back in, but errors pile up. You can train a separate model for each day ahead, which is accurate but gives you many models to look after. Or you can use a single model with features old enough for the furthest day, which loses a little on tomorrow and is much the easiest to get right.

          I'd take the last one. Shift by the horizon first, and only then roll:

          ```python
          H = settings.HORIZON_DAYS
          df = df.sort_values(["shop_id", "sku", "day"])
          g = df.groupby(["shop_id", "sku"])["units"]

          for lag in (14, 21, 28):
              df[f"lag_{lag}"] = g.shift(lag)

          df["mean_28"] = g.transform(
              lambda s: s.shift(H).rolling(28, min_periods=7).mean()
          )
          ```

          Remove `lag_1`, `lag_7` and `mean_3`, and rerun the backtest. The score will get a lot worse, and that one will be the true one.
      - id: c2m13
        speaker: user
        text: |-
          Email deleted. It's 21.8% now. A bit deflating, but still better than the other two. A colleague's husband who works in IT says that I should really be using a neural network, and I did like Prophet's pretty charts. Which one do I actually go with?
      - id: c2m14
        speaker: assistant
        text: |-
          Don't be deflated: removing about a fifth of the baseline's error is a solid result.

          **Prophet** is pleasant for a few long, smooth series, and the component charts are good for explaining seasonality. But it fits each shop and product in isolation. You have a couple of thousand such series, many of them small and noisy, so it takes hours and none of them can learn from the others.

          **Neural networks** can do well on very large collections of series. They need more tuning and more hardware, and they're harder to debug. On tabular retail data of your size they rarely win by much, if at all.

          **LightGBM** learns from all shops together, so a slow seller borrows the weekend and holiday patterns of similar products. It handles missing values without fuss. In your own backtest it's three points more accurate than Prophet, and it trains in minutes, so a failed run can be repeated before anyone needs the numbers.

          Go with LightGBM, and keep the weekday average running beside it as a sanity check. For training frequency, the simplest thing is to retrain as a step of every nightly run, and you can revisit that if it causes trouble. If you miss the charts, `lgb.plot_importance` gives you something to show.
      - id: c2m15
        speaker: user
        text: |-
          OK, LightGBM, retrained every night. I added it to _PIP_ADDITIONAL_REQUIREMENTS in the compose file, and now starting takes ages and the task says

          ```
          File ".../lightgbm/libpath.py", line 49, in <module>
          OSError: libgomp.so.1: cannot open shared object file: No such file or directory
          ```

          I tried pip install libgomp and there's no such thing. It works on my laptop! Wasn't the whole point of Docker that this doesn't happen?
      - id: c2m16
        speaker: assistant
        text: |-
          It is the point, but only once everything you depend on is inside the image. `libgomp` is a system library that LightGBM uses to run on several cores. Your laptop happens to have it, the Airflow image doesn't, and pip can't supply it.

          `_PIP_ADDITIONAL_REQUIREMENTS` is only intended for quick experiments anyway. It reinstalls everything at each start, which is why starting takes ages. Build a small image of your own instead:

          ```dockerfile
          FROM apache/airflow:2.10.5-python3.11

          USER root
          RUN apt-get update \
           && apt-get install -y --no-install-recommends libgomp1 \
           && rm -rf /var/lib/apt/lists/*

          USER airflow
          COPY requirements.txt .
          RUN pip install --no-cache-dir "apache-airflow==2.10.5" -r requirements.txt
          ```

          In the compose file, replace the `image:` line with `build: .`, remove the extra requirements variable, and run `docker compose up -d --build`.

          System packages are installed as root and Python packages as the airflow user, so the order of the `USER` lines matters. Repeating the Airflow version in the pip line stops pip from changing it to satisfy some other package.
      - id: c2m17
        speaker: user
        text: |-
          It trains! While it was building I went through the worst misses, and loads are at the shop by the college. I did go and spend a morning behind the counter there like you suggested, from half five, and burnt my wrist on a tray. The manager told me sports clubs pre-order 30 or 36 rolls all the time, and those slip under my limit of 40. So I'm lowering the catering limit to 25. Do I have to redo all the history for that or only from now on?
      - id: c2m18
        speaker: assistant
        text: |-
          Redo all the history. If old data is filtered with one limit and new data with another, the model sees a drop in demand on the day you changed the rule, and it has no way of knowing that the drop isn't real.

          This is the payoff for leaving the raw exports untouched:

          1. Change the catering limit in your settings file.
          2. Rebuild the daily table from the raw folder.
          3. Rerun the backtest for both the baseline and the model, since the actuals they're scored against have changed.
          4. Note the date and the reason in a changelog.

          Do the rebuild as a plain script, or as a separate DAG with `schedule=None` that you trigger by hand. Replaying a thousand nightly runs would get the same result far more slowly.

          Bear in mind that any quantity limit is only a stand-in for what you really want to know, which is whether the sale was ordered in advance. A lower limit catches more sports clubs, but it will also start to catch real walk-in customers buying for a party. It's worth asking the vendor if the tills record pre-orders in some way that isn't in your export.
      - id: c2m19
        speaker: user
        text: |-
          I'll ask them. Um, something bad just happened. I ran the rebuild while the DAG was also running, and had the notebook open too, and now I get "Parquet magic bytes not found in footer". I rebuilt it and it's fine again, but what if that happens at night when the tablets are reading it? Also the finance controller has started asking whether she can get at the sales table from Power BI. Is the file thing still the right idea?
      - id: c2m20
        speaker: assistant
        text: |-
          That error means something read the file while it was half written, or two writers overlapped. You could work around it by writing to a temporary name and renaming, and if that were the only issue I'd stop there.

          But the situation has changed since the file was chosen. Then it had one user. Now there's a nightly job writing, the occasional rebuild, an API about to read at any moment, and a colleague who wants to connect from Power BI. Several programs using the same data at once is precisely what a database is for: with transactions, readers see either the old rows or the new ones, never a half-finished state.

          Your options:

          - **Stay with Parquet** and add atomic renames. Least work, but awkward for finance.
          - **SQLite.** No server, but sharing it between containers and over the network is fragile.
          - **Postgres.** You're already running one for Airflow, so the extra cost is small.

          I lean towards Postgres. If you go that way, create a separate database in the same container and don't mix your tables with Airflow's own. Give finance a read-only account. The temporary files passed between tasks can stay as they are.

          It's your call, though, as it's about half a day's work.
      - id: c2m21
        speaker: user
        text: |-
          Right, let's do it, the cleaned sales and the forecasts both move into Postgres, in their own database called bakecast, and the big Parquet file is retired. SQL doesn't scare me, funnily enough, I wrote queries against the accounting system for years and I'm more at home with it than with pandas.

          (Later.) It only took an hour thanks to the save and load wrappers. I'm using `df.to_sql("daily_sales", engine, if_exists="append")`. But I cleared a task to test it and now yesterday is in there twice. And "replace" wiped three years and left me with one day. Is there no setting in between?
      - id: c2m22
        speaker: assistant
        text: |-
          Not in `to_sql` itself. What you're after is called idempotence: running a task twice should leave the same result as running it once. It matters a lot in Airflow, where retries and cleared tasks are routine.

          The usual suggestion is an upsert with `ON CONFLICT DO UPDATE`. That's good for many tables, but it leaves behind rows that have vanished from a corrected export. Since your vendor replaces whole shop-days, do the same: delete those, then insert, in one transaction.

          ```python
          def save_daily(df, engine):
              pairs = df[["shop_id", "day"]].drop_duplicates().to_dict("records")
              with engine.begin() as conn:
                  conn.execute(
                      text("DELETE FROM daily_sales WHERE shop_id = :shop_id AND day = :day"),
                      pairs,
                  )
                  df.to_sql("daily_sales", conn, if_exists="append",
                            index=False, method="multi", chunksize=2000)
          ```

          Pass `conn` to `to_sql`, not `engine`, so that both steps commit or roll back together. If the insert fails, the old rows are still there.

          After clearing out the doubles you have now, add a safety net:

          ```sql
          ALTER TABLE daily_sales ADD PRIMARY KEY (shop_id, sku, day);
          ```

          Any future bug of this kind will then fail loudly instead of inflating your sales.
      - id: c2m23
        speaker: user
        text: |-
          Ran it three times, same row count. Now, weather. Everybody in the company tells me that rain kills sales, so last week I got historical weather and added temperature and rainfall. It went from 21.8 to 21.5. I'd need a paid feed to get the forecasts every night. Worth it?
      - id: c2m24
        speaker: assistant
        text: |-
          Your colleagues are probably right that rain affects sales, but that's a different question from whether it improves your forecast.

          Your experiment used the weather that really happened. In production you'd only have a prediction of it, and predictions of rain several days out are rough. So three tenths of a point is the best case, and the real gain would be smaller, possibly nothing. Against that you'd have a subscription and one more outside service that can be down in the middle of the night. I'd leave weather out on those grounds.

          Calendar features are a much better bargain, because they're free and known perfectly in advance:

          - public holidays, plus the day before and the day after
          - school and college holidays, which should help the college shop a lot
          - the days around payday
          - bakery occasions such as Epiphany, Easter and Mother's Day

          ```python
          import holidays

          be = holidays.country_holidays("BE", years=range(2023, 2028))
          dates = pd.to_datetime(list(be))
          df["is_holiday"] = df["day"].isin(dates)
          df["before_holiday"] = (df["day"] + pd.Timedelta(days=1)).isin(dates)
          ```

          School holidays are easiest as a small hand-maintained CSV. Add one group at a time and rerun the backtest, so you can see which ones earn their place.
      - id: c2m25
        speaker: user
        text: |-
          No weather then. Holidays got it to 20.3, so you were right there. The forecasts come out like 17.38 croissants, and sometimes -0.4 for the slow stuff. And my boss says an empty shelf is worse than a leftover because the customer doesn't come back. Should I just add 10% to everything and round up?
      - id: c2m26
        speaker: assistant
        text: |-
          A flat 10% is too much for steady sellers and too little for erratic ones. Baguettes might vary by a few percent from week to week, while a fancy tart swings between two and twelve.

          What your boss is describing, an empty shelf being worse than a leftover, can be put straight into the model. Instead of predicting the middle of the range, predict a quantile: the amount that will be enough on a given share of days.

          ```python
          model = lgb.LGBMRegressor(objective="quantile", alpha=0.7, n_estimators=600)
          model.fit(X_train, y_train)
          suggested = np.clip(model.predict(X_future), 0, None).round()
          ```

          How to read `alpha`:

          - 0.5: you run out on about half of the days
          - 0.7: enough on about seven days in ten
          - 0.9: you rarely run out, and you bin a great deal

          The textbook value is the lost margin divided by the lost margin plus the cost of a wasted item. For typical bakery margins that comes out near 0.7, so I'd start there and adjust after seeing it in real shops.

          Keep a middle-of-the-road model as well for measuring accuracy. A deliberately generous forecast will look worse on WAPE even when it's doing just what you asked. The `clip` takes care of the negative croissants.
      - id: c2m27
        speaker: user
        text: |-
          Going with 0.7. Next worry: how will I know if it fails? I'm not going to log in to Airflow every morning, I know myself. I do the school run and I'm not at a desk before 8:45, and I refuse to have work email on my own phone, though I do have Teams on it. What are my options for getting told?
      - id: c2m28
        speaker: assistant
        text: |-
          Airflow can tell you about failures in a few ways:

          - **Email.** Built in. Set `email_on_failure` and give it a mail server.
          - **A chat message.** A failure callback posts to a channel through a webhook. Somebody with admin rights usually has to create that.
          - **A paging service.** Rings until you wake up, which is out of proportion here.

          Email is the quickest to get going today:

          ```python
          default_args = {
              "retries": 2,
              "retry_delay": timedelta(minutes=10),
              "email": ["forecast-alerts@example.com"],
              "email_on_failure": True,
              "email_on_retry": False,
          }
          ```

          Whichever you use, a few principles apply:

          1. Alert only after the last retry, or you'll learn to ignore the messages.
          2. Send to a shared address or channel, so that your holidays aren't a blind spot.
          3. Include the task name and a link to its log.
          4. Test it with a task that fails on purpose.

          Since nobody will be fixing anything at five in the morning, also make failure harmless. You forecast several days ahead, so yesterday's run already contains a figure for today. As long as you never delete old forecasts before the new ones are written, one bad night just means slightly older numbers.
      - id: c2m29
        speaker: user
        text: |-
          Email to the shared mailbox will do for now, a webhook needs a ticket with IT. I tested the alert and it arrived. Actually I got a second, real one, because I replayed the week after New Year and the 30% volume check stopped everything, when all that had happened is that it was compared with Christmas week. It'll do the same at Easter, won't it? How do I make it less jumpy without making it useless?
      - id: c2m30
        speaker: assistant
        text: |-
          It will, twice: once for Easter itself and once for the week after. The check has two weaknesses. It compares against a single day, which may itself be unusual, and it treats "surprising" the same as "broken".

          Think about what it's there to catch. A truncated file or a batch of missing shops makes the total collapse. A file loaded twice makes it double. A holiday usually moves it by less than either, and a busy day is never a reason to withhold a forecast.

          Things people try:

          - widening the tolerance, which helps but keeps the unreliable reference day
          - skipping the check on holidays, which leaves you blind on the days that matter most
          - comparing with the forecast, which makes the data check depend on the model

          A median over several weeks is a steadier reference, since one odd week barely moves it. And the doubling case is already covered by your primary key.

          So replace the old rule with this one: the run stops only when the day's units are below half of the median of the last six same weekdays, counting just the shops that were open. Anything else unusual is written to the log as a warning and the pipeline carries on.

          ```python
          if today_units < 0.5 * reference_units:
              raise ValueError(f"Only {today_units} units, expected about {reference_units}")
          ```
      - id: c2m31
        speaker: user
        text: |-
          Done, and the New Year replay goes through. Something else I noticed while replaying: the number for the same Saturday jumps about from one night to the next, 120, then 134, then 118, even though hardly anything new has happened. The college shop manager already thinks this is witchcraft and if she sees that she'll never trust it. Is it because of retraining every night?
      - id: c2m32
        speaker: assistant
        text: |-
          Largely, yes. Each retraining builds a different set of trees, and one extra day of data can tip many small splits the other way. The accuracy is the same on average, but individual numbers wobble. A fixed `random_state` removes some of that, though not the part that comes from the data changing.

          It helps to separate two activities:

          - **Training** learns general patterns, such as what Saturdays and holidays do. With three years of history, one more day teaches it almost nothing.
          - **Predicting** applies those patterns to the latest sales. That does need to happen every night.

          So I'd take back my earlier suggestion and move training into its own DAG that runs once a week, on Sunday evening. The nightly run just loads the current model. Figures then move only when recent sales move, which is something a manager can understand, and the nightly job has one less step to fail.

          Save each model under its date, and use LightGBM's own text format instead of pickle, because a pickle may refuse to load after a library upgrade:

          ```python
          model.booster_.save_model(f"models/{ds}.txt")
          booster = lgb.Booster(model_file=current_model_path())
          ```

          Store the model's date with each forecast row too, so that you can always trace where a number came from.
      - id: c2m33
        speaker: user
        text: |-
          Weekly on Sunday, fine. Should I be setting up MLflow for these model files? It's in every single video.
      - id: c2m34
        speaker: assistant
        text: |-
          Not at this stage. MLflow is good when several people run many experiments and need to compare and share them. For one person with one model, it's another service to run, upgrade and back up on a small machine.

          What you need from it is modest:

          - **Which model is live?** A file called `current.txt` containing its name.
          - **How good was it?** A small JSON file beside each model with the scores, the feature list and the git commit.
          - **Can I go back?** Edit `current.txt`.

          ```
          models/
            2026-03-22.txt
            2026-03-22.json
            2026-03-29.txt
            2026-03-29.json
            current.txt
          ```

          I'd keep the eight most recent models and let the training DAG delete older ones. That's enough to step back past a problem that took a while to notice.

          It's also worth adding a gate. Before updating `current.txt`, score the new candidate on recent weeks that were held out of its training, and promote it only if it beats the weekday average. A broken training run then leaves the previous model in place.
      - id: c2m35
        speaker: user
        text: |-
          Good, one less thing. The raw exports are piling up on the server as well, and they have a loyalty card column since February which I don't use. I was thinking of deleting raw files after 90 days to be tidy. Any reason not to?
      - id: c2m36
        speaker: assistant
        text: |-
          One big reason: you rebuilt the whole history from those files this very afternoon. With only 90 days of them, the next change to a cleaning rule couldn't be applied to the older years.

          There are really two concerns here, and they have different answers.

          **Space.** CSV compresses to about a tenth of its size, and pandas reads `.csv.gz` directly, so gzip after loading makes this a non-issue.

          **Personal data.** A loyalty card number can be linked to a person, so you shouldn't hold it without a purpose. The cleanest answer is not to store it: drop that column as the file is fetched, before it's archived, and strip it from the files you've received since February. It's a justified exception to the rule about never touching raw data.

          Once that's gone, what remains is anonymous sales lines, and how long to keep them is a business choice. For forecasting you'd want at least three full years, so that each holiday appears several times. Check whether your company has a retention policy, as finance departments usually do.
      - id: c2m37
        speaker: user
        text: |-
          I asked the controller, who sits behind me. Forget the 90 days: we keep the raw exports for five years, gzipped, with the card column stripped. My brain is full. The plan is to let it run quietly through April with two pilot shops getting a printout, and then do the API. Anything I should keep an eye on while it runs?
      - id: c2m38
        speaker: assistant
        text: |-
          A quiet month with printouts is a very good plan. Things to watch:

          **The pipeline**
          - What time the export really arrives, and what time the run finishes
          - How often retries happen, even when they succeed
          - Free disk space, with `df -h` once a week
          - Whether everything comes back after a reboot (set `restart: unless-stopped` on each service)

          **The forecast**
          - WAPE and bias per shop, against the weekday average
          - Easter, which is the first real test of the holiday features
          - New products, which have no history to build features from

          **The people**
          - When managers ignore the printout, and why. Ask them to scribble the reason on it.
          - Waste and sell-outs in the pilot shops, compared with similar shops in the same weeks

          Try not to change the model during the pilot, or you won't know what you measured. Keep a list of ideas instead. The schedule, the quantile and the horizon are all first guesses, and a month of real use will tell you more about them than any backtest can.
  - id: c3
    at: 2026-04-28T08:50:00Z
    messages:
      - id: c3m1
        speaker: user
        text: |-
          Hi, me again with the bakery forecasts (pandas, Airflow in Docker, LightGBM, Postgres). The pilot has been running for four weeks in the college shop and the market square shop and it mostly went well! Waste in those two is down to 8.5%, and it survived Easter. I presented it to the owners last Thursday, my first presentation ever, and I was so nervous that I called a baguette a dataframe.

          Now I have to do the API, because the company that makes our ordering app needs an address the tablets can call. I've done the FastAPI tutorial and written this:

          ```python
          @app.get("/forecast/{shop_id}")
          async def forecast(shop_id: str):
              history = pd.read_sql("SELECT * FROM daily_sales", engine)
              features = build_features(history)
              booster = lgb.Booster(model_file=current_model_path())
              features["units"] = booster.predict(features[FEATURES])
              return features[features.shop_id == shop_id].to_dict("records")
          ```

          It takes 48 seconds to answer, when it answers at all. The app people say that their tablets give up after five. Do I need a bigger server, or Redis or something?
      - id: c3m2
        speaker: assistant
        text: |-
          Congratulations on the pilot, that's a real drop in waste. And you need neither a bigger server nor Redis.

          Look at what happens on each request: the endpoint reads three years of sales, builds features for every shop, loads the model, predicts everything, and then throws most of it away. Yet the inputs change only once a night, so every request in a day gets the same answer, and your Airflow run has already worked that answer out and stored it.

          So the API shouldn't run the model at all. It should only look up the rows that the nightly job wrote. That takes milliseconds, the tablets see exactly the same figures as the printouts, and a problem with the model can't take the ordering down with it.

          ```python
          @app.get("/forecast/{shop_id}")
          async def forecast(shop_id: str):
              query = text("""
                  SELECT sku, day, suggested, last_week_units
                  FROM latest_forecasts
                  WHERE shop_id = :shop AND day >= CURRENT_DATE
                  ORDER BY day, sku
              """)
              df = pd.read_sql(query, engine, params={"shop": shop_id})
              return df.to_dict("records")
          ```

          Make `latest_forecasts` a view that picks the newest run for each shop, product and day, and add an index on shop and day to the table beneath it. Always pass values as parameters like this, never with an f-string.

          Predicting on request makes sense when the answer depends on something the caller sends you. A cache makes sense when lookups are too slow or too many. With a handful of tablets, neither applies.
      - id: c3m3
        speaker: user
        text: |-
          60 milliseconds. I feel a bit silly. But it only works for some shops, and the others give Internal Server Error with this in the log:

          ```
          File ".../starlette/responses.py", line 181, in render
              return json.dumps(
          ValueError: Out of range float values are not JSON compliant: nan
          ```

          It seems to be the ones that close on Mondays. None of my numbers are out of range, the biggest is about 600. What is it on about?
      - id: c3m4
        speaker: assistant
        text: |-
          The message is misleading: the important word is the last one. For a shop that was shut last Monday, `last_week_units` is NULL in the database. pandas turns that into `NaN`, and JSON has no way of writing NaN. It does have `null`, which is what Python's `None` becomes.

          Two tempting fixes to avoid:

          - `fillna(0)` tells the manager that nothing sold, when in fact the shop was closed.
          - `df.where(df.notna(), None)` looks right, but a float column turns the `None` straight back into NaN.

          Since you're only passing rows along, the neat solution is to leave pandas out of the endpoint. The database driver already gives you `None`:

          ```python
          class ForecastRow(BaseModel):
              sku: str
              day: date
              suggested: int
              last_week_units: float | None

          @app.get("/forecast/{shop_id}", response_model=list[ForecastRow])
          async def forecast(shop_id: str):
              with engine.connect() as conn:
                  return conn.execute(query, {"shop": shop_id}).mappings().all()
          ```

          That is a class, but it's only a list of fields, with no logic in it. It also gives the app developers an exact description of the response on the `/docs` page, including which values can be empty.
      - id: c3m5
        speaker: user
        text: |-
          I can live with that class. All shops work now when I run it directly. Then I put it in its own container in the same compose file, and:

          ```
          sqlalchemy.exc.OperationalError: (psycopg2.OperationalError) connection to server at "localhost" (127.0.0.1), port 5433 failed: Connection refused
              Is the server running on that host and accepting TCP/IP connections?
          ```

          It IS running, I'm looking at it in DBeaver right now on that very port (I do all my SQL in DBeaver, and the Python in VS Code). Why can I see it and the API can't?
      - id: c3m6
        speaker: assistant
        text: |-
          "Connection refused" has a few usual causes, and the most common in compose is timing: the API starts before the database is ready to accept connections. `depends_on` by itself only waits for the container to start, not for Postgres inside it.

          Make it wait properly:

          ```yaml
          postgres:
            healthcheck:
              test: ["CMD", "pg_isready"]
              interval: 5s
              retries: 10

          api:
            depends_on:
              postgres:
                condition: service_healthy
          ```

          It's also good practice to create the engine with `pool_pre_ping=True`, so that connections which died during a database restart are replaced without an error.

          If it persists, go through these:

          - Does `docker compose ps` show the database as healthy?
          - Are both services in the same compose project?
          - What connection settings does the container actually receive?

          Send me the relevant part of the compose file in that case and we'll narrow it down.
      - id: c3m7
        speaker: user
        text: |-
          Says healthy, same error. Postgres has `ports: "5433:5432"` and the api has DB_HOST=localhost and DB_PORT=5433, copied from what works outside. What else could it be?
      - id: c3m8
        speaker: assistant
        text: |-
          That's the cause, and I should have spotted it in your traceback. Every container has its own `localhost`. Inside the API container, that name means the API container itself, where no database is listening.

          Compose puts the services on a shared network on which each is reachable by its service name. And the `5433:5432` mapping only applies to visitors from outside, such as your SQL client. Between containers you use the inner port. So both values have to change:

          ```yaml
          api:
            environment:
              DB_HOST: postgres
              DB_PORT: "5432"
              DB_NAME: bakecast
          ```

          Run `docker compose up -d api` to recreate it. Keep the old values for when you run the code directly on the host; being able to differ like this is why they're environment variables.

          The same idea applies in the other direction. Uvicorn has to be started with `--host 0.0.0.0` in the container, or it will only accept requests from inside that container. The health check is still worth keeping, even though it wasn't the culprit.
      - id: c3m9
        speaker: user
        text: |-
          Connected! While I have you, some feedback from the pilot. Nobody looks at the far end of the printout, and the mill has moved us to weekly flour deliveries, so the reason for ten days has gone. We agreed in the meeting to cut it to 7 days and that's final, the app screen is being designed around it. They also complained that the sheet is sorted by product code instead of by shelf. Does a shorter range change anything in the model, or do I only change the setting?
      - id: c3m10
        speaker: assistant
        text: |-
          Changing the setting is enough to make it work, but there's a small bonus to collect. Your sales features have to be at least as old as the furthest day you predict. With a shorter horizon, more recent sales become legitimate inputs, and recent sales are the most informative ones.

          The steps:

          1. Change `HORIZON_DAYS`. The rolling mean follows automatically.
          2. Add the most recent same-weekday lag that the new horizon allows.
          3. Rerun the backtest on the usual cutoffs, for the baseline too.
          4. Retrain by hand before the next nightly run.

          The fourth is easy to forget. The saved model expects the features it was trained with, so if the code changes on a Tuesday and the model doesn't, you'll get either an error or quietly worse numbers.

          Expect a gain of perhaps half a point to a point. If it's a lot more than that, be suspicious and check for leakage again.

          As for sorting by shelf, add a `display_order` column to the product table and order by it in the query. Small things like that often do more for adoption than accuracy does.
      - id: c3m11
        speaker: user
        text: |-
          19.6 now, so believable. Next oddity. The app developer tried all the tablets at once against a slow report endpoint I added, and said that while it's working even /health doesn't answer, everything queues up one behind the other. I put async in front of every function specifically so it would be fast. Isn't that what async is for?
      - id: c3m12
        speaker: assistant
        text: |-
          It's a very common misunderstanding, and I left it in my own examples earlier. `async` doesn't make code concurrent by itself. It's a promise that the function will hand back control, using `await`, whenever it has to wait.

          All `async def` endpoints share one thread. Your database calls go through psycopg2, which is blocking and never hands control back. So while one query runs, that thread is stuck, and every other request, even `/health`, waits behind it.

          There are three ways out:

          - Switch to an async driver such as asyncpg and await every query. It works, but it's a rewrite.
          - Add more Uvicorn workers. This hides the problem until they're all blocked.
          - Let FastAPI use threads, which it does automatically for ordinary functions.

          The third is right for you, and it amounts to deleting a word. Remove `async` from every endpoint that touches the database:

          ```python
          @app.get("/report/{shop_id}")
          def report(shop_id: str):
              with engine.connect() as conn:
                  return conn.execute(report_query, {"shop": shop_id}).mappings().all()
          ```

          Each request now runs in a thread from a pool, so a slow one holds up only itself. As a rule of thumb, if there's no `await` in the body and it waits on anything, use plain `def`.
      - id: c3m13
        speaker: user
        text: |-
          Deleting a word is my kind of fix. Now IT is asking how it's going to be secured. The tutorial has a whole chapter on OAuth2 and JWT with users logging in, and I read it twice and understood the headings. The tablets are shared, whoever's on shift uses them with floury hands, and they're all on the company VPN. Do I have to build logins?
      - id: c3m14
        speaker: assistant
        text: |-
          No. Logins answer the question "which person is this?", and you don't need to know that. The tablets are shared, the data is read-only and not personal, and the service is only reachable over the VPN. Individual accounts would bring resets, leavers and expiring sessions, and in practice would end as one login on a sticky note.

          What you do want to know is "which shop is this?", and to be able to cut off a lost tablet without disturbing the others. One API key per shop, sent in a header, gives you exactly that.

          ```python
          header = APIKeyHeader(name="X-API-Key")

          def current_shop(presented: str = Depends(header)):
              shop = find_shop_by_digest(sha256(presented.encode()).hexdigest())
              if shop is None:
                  raise HTTPException(status_code=401)
              return shop
          ```

          Some ground rules:

          - Generate the values with Python's `secrets` module and store only their hashes.
          - Check that the shop in the address matches the shop the caller belongs to.
          - Never put them in the URL, in logs or in git.
          - Give the API a database account that can only read.

          If managers are ever able to change orders through this service, and you need to know who did what, that's the time to ask IT about the company's existing sign-on.
      - id: c3m15
        speaker: user
        text: |-
          IT is happy with that. They're less happy that my API image is 2.3 GB, and every time I change one line it spends six minutes reinstalling everything. Here it is:

          ```dockerfile
          FROM python:3.11
          WORKDIR /app
          COPY . .
          RUN pip install -r requirements.txt
          CMD ["uvicorn", "api.main:app", "--host", "0.0.0.0"]
          ```

          It's five lines, how can there be so much wrong with it?
      - id: c3m16
        speaker: assistant
        text: |-
          They're the five lines everybody starts with. There are two separate problems.

          **The slow rebuilds** come from the order. Docker caches each step, but once one step changes, all the later ones are redone. `COPY . .` changes whenever any file does, so the install after it never gets reused.

          **The size** has three sources: the full Python base image includes compilers you don't need, your requirements file has pandas, LightGBM and Jupyter in it although the API no longer uses any of them, and `COPY . .` is taking your data folder and virtual environment along.

          ```dockerfile
          FROM python:3.11-slim
          WORKDIR /app

          COPY requirements-api.txt .
          RUN pip install --no-cache-dir -r requirements-api.txt

          COPY api/ api/
          RUN useradd --create-home app
          USER app
          CMD ["uvicorn", "api.main:app", "--host", "0.0.0.0"]
          ```

          `requirements-api.txt` needs only fastapi, uvicorn, sqlalchemy and psycopg2-binary, with pinned versions. Then add a `.dockerignore`:

          ```
          .venv
          .git
          .env
          data
          logs
          models
          notebooks
          ```

          You should end up at around 200 MB, and a code change should rebuild in a few seconds.

          You'll see Alpine recommended for even smaller images. I'd stay away from it for Python work: it uses a different C library, so some packages have no ready-made build and must be compiled, and you'd save only a few dozen megabytes for the trouble.
      - id: c3m17
        speaker: user
        text: |-
          212 MB and four seconds. Speaking of size, confession time: the server's disk filled up completely on the 19th and the run failed. I didn't find out for two days, because I was camping with the kids and nobody reads the shared mailbox, it turns out. I deleted some old images in a panic, but it's creeping up again. `du` says 31 GB in /var/lib/docker/containers and 9 GB in the Airflow logs folder. My actual data is tiny. What's eating it and how do I make it stop?
      - id: c3m18
        speaker: assistant
        text: |-
          Both are logs. By default Docker keeps everything a container has ever printed, with no limit, and the scheduler is very chatty. Airflow separately writes its own log files and never removes them.

          `docker system prune` is the usual advice, but it only removes unused things, so it won't touch the logs of running containers. Be careful with its volume options too, since your database lives in a volume.

          For the container logs, set a cap on every service:

          ```yaml
          x-logging: &capped
            driver: json-file
            options:
              max-size: "20m"
              max-file: "3"

          services:
            api:
              logging: *capped
          ```

          This only applies to new containers, so run `docker compose up -d --force-recreate`. That also discards the old 31 GB.

          For Airflow's folder, add a small weekly maintenance task:

          ```bash
          find /opt/airflow/logs -type f -mtime +30 -delete
          find /opt/airflow/logs -mindepth 1 -type d -empty -delete
          ```

          Finally, have the nightly run check `shutil.disk_usage` and complain when the disk is over 80% full, so that you get weeks of notice.

          The two days of silence deserve a fix of their own. An alert that goes where nobody looks isn't doing anything. Is there somewhere that you and at least one colleague would really see it?
      - id: c3m19
        speaker: user
        text: |-
          Yes, IT finally did my ticket, so from today failures get posted to a Teams channel that has me and the production planner in it, and I'm switching the emails off altogether.

          Related: the vendor moved to a new system and the export now lands around 5:10, so the 04:30 run sits there waiting every night and twice it timed out. The planner needs the numbers at 6:30 and the run itself takes about twelve minutes. I was thinking of starting at 6 to be safe. What would you do?
      - id: c3m20
        speaker: assistant
        text: |-
          Work backwards from the deadline. The planner needs numbers at 6:30 and the run takes about twelve minutes.

          Starting at 06:00 finishes at 06:12 on a good night. But a single failed task, with its ten-minute retry delay, uses up nearly all of the slack, and a second makes you late. It feels safe because the file will certainly be there, yet it throws away the time you'd need to recover.

          Staying at 04:30 with a longer timeout would work, but forty minutes of waiting every night makes it hard to tell a normal run from a stuck one.

          The best start is just after the file usually lands, letting the sensor absorb the late days. So set the nightly DAG to 05:20 local time:

          ```python
          schedule="20 5 * * *"
          ```

          Shorten the sensor's timeout to 45 minutes. A normal night is then finished a little after half past five, and if the export never comes, the alert goes out at about five past six, while the planner still has time to fall back on the previous day's figures.

          Editing the schedule can make Airflow create one extra run straight away. That's harmless, because your load step can safely be repeated.
      - id: c3m21
        speaker: user
        text: |-
          Changed. The vendor's new system has one nice thing, they finally answered my question and there's now an order_type column that says WALKIN or PREORDER, and they re-exported all the history with it. I compared, and my limit of 25 was throwing out loads of real customers on Sunday mornings while missing all the small pre-orders. Should I use both, the column and the limit, to be extra safe?
      - id: c3m22
        speaker: assistant
        text: |-
          It's tempting to keep both, but think about what each would contribute. The quantity limit was always a guess at whether a sale had been ordered in advance. Now the till tells you directly. Any line that the limit removes on top of that is, by definition, a real walk-in customer, and you've just seen that this happens a lot on Sunday mornings. Keeping it would make the forecast too low on your best day of the week.

          It's worth confirming that staff really press the button. Count pre-orders by shop and month; a shop with none at all has a training issue, which is better solved with a phone call than with code.

          So the rule from here on is: catering is whatever the till marks as a pre-order, and the quantity limit goes away completely.

          ```python
          unknown = set(df["order_type"].unique()) - {"WALKIN", "PREORDER"}
          if unknown:
              raise ValueError(f"New order types: {unknown}")

          df = df[df["order_type"] == "WALKIN"]
          ```

          The check at the top protects you on the day the vendor invents a third value. As before, rebuild the history and retrain, and delete `BULK_LIMIT` from the settings so nobody wonders later if it still does something.
      - id: c3m23
        speaker: user
        text: |-
          Rebuilding now. The other thing from the pilot is that at 0.7 the bread is about right, but we're still binning too many cream cakes and filled sandwiches, which are the expensive ones and can't be sold the next day or turned into anything. Old bread at least becomes croutons. My boss suggested 0.6 for everything. Can different products have different levels, or is that overcomplicating it?
      - id: c3m24
        speaker: assistant
        text: |-
          They can, and it's the right way to think about it. The ideal quantile depends on what a leftover costs compared with a missed sale, and that's very different for a baguette and a cream cake.

          - **Bread and plain pastries:** cheap ingredients, some salvage value, and customers are annoyed if they're missing. This argues for a generous level.
          - **Chilled items:** costly ingredients, no second life, and a customer will often take another flavour instead. This argues for something close to the middle, perhaps 0.5 to 0.6.

          Using 0.6 for everything would be a compromise that suits neither: more empty bread shelves, and still some extra cakes in the bin.

          In code, it's one model per level and a lookup:

          ```python
          for group, alpha in settings.QUANTILES.items():
              model = lgb.LGBMRegressor(objective="quantile", alpha=alpha, n_estimators=600)
              model.fit(X_train, y_train)
              model.booster_.save_model(f"models/{ds}_{group}.txt")
          ```

          Train each on all products and use it only for its own group. Two groups is sensible; a level for each product would be overcomplicating it. You can replay April with a few candidate values and put the waste and the missed sales in euros, which turns it into a business decision your boss can make.
      - id: c3m25
        speaker: user
        text: |-
          I made her a little table in euros (finally, something I'm trained for) and she picked in about ten seconds: 0.55 for anything chilled, and bread and pastries go up a touch to 0.75. So that's that. She also dropped on me, on her way out of the door, that we're opening shop number 15 in June, in the new hospital's entrance hall. It'll have no history at all. Is the model just going to crash?
      - id: c3m26
        speaker: assistant
        text: |-
          It probably won't crash, which is almost worse. With no sales rows the new shop will be missing from the output, or, if you add rows for it, all of its lag features will be empty and the numbers will be confident nonsense. This is known as the cold start problem.

          Common approaches:

          - **Chain average.** Easy, but your shops differ too much for the average to describe any of them.
          - **Shop attributes** such as floor area and type of location. Good with hundreds of shops, weak with yours.
          - **Manual ordering** until there's history. Safe, but it leaves a new manager with no help.
          - **Borrowing from a similar shop.** Simple and easy to explain.

          Think about who'll be buying in a hospital entrance: staff and visitors passing through, seven days a week, wanting sandwiches and single pastries, and hardly any family loaves. That's much more like a commuter location than a village high street.

          My recommendation is to borrow the station shop's forecast, without its night hatch sales, scaled by the ratio of expected turnover. Update the ratio each week from real sales, and move the hospital over to its own history after six weeks. Leave the opening week out of training, as curiosity will inflate it, and have the API mark the borrowed figures as estimates so that the manager knows to use her judgement.
      - id: c3m27
        speaker: user
        text: |-
          Good, that's a June problem. What should the API do if the night run failed, return an error?
      - id: c3m28
        speaker: assistant
        text: |-
          Not straight away. From the shop's point of view, a forecast made yesterday is nearly as good as one made this morning, and far better than a blank screen. On the other hand, serving old numbers silently is how a broken pipeline goes unnoticed.

          So serve what you have and be honest about its age:

          ```json
          {
            "shop_id": "03",
            "generated_at": "2026-04-27T05:34:00+02:00",
            "stale": true,
            "items": []
          }
          ```

          A reasonable policy would be:

          - Fresh run: a normal response.
          - Older than 26 hours: the same response with `stale` set, and the app shows a banner.
          - Older than 48 hours: a 503, so that nobody orders from outdated figures.
          - Unknown shop: a 404, never an empty list.

          The 26 leaves a little room for a late export. The upper limit is more a matter of taste, so ask the people who'd be affected by it.

          Keep `/health` separate from all this. It should only say whether the service is up and can reach the database, since restarting the API does nothing for a failed night run. Agree on the response shape with the app developers now, as it's much harder to change once it's on the tablets.
      - id: c3m29
        speaker: user
        text: |-
          I rang the planner and she says 48 is too strict, because if it breaks on the Friday of a long weekend nobody will touch it until Tuesday and she'd much rather have old numbers than none. So the banner stays as you said but we only refuse once the forecast is more than four days old. That got me thinking about disasters in general. IT says they snapshot the VM "regularly" and wouldn't be more specific. Is that enough of a backup?
      - id: c3m30
        speaker: assistant
        text: |-
          I wouldn't rely on "regularly". A snapshot is useful for getting a whole machine back, but you don't know how old it would be, whether it's stored in the same cupboard, or how long a restore would take.

          Sort what you have by how replaceable it is:

          - **Code:** safe, provided it's pushed somewhere other than this server.
          - **Cleaned sales and models:** can be rebuilt from the raw exports.
          - **Raw exports:** irreplaceable once the vendor drops them.
          - **Past forecasts:** irreplaceable, and your only evidence of how well the system did.
          - **Hand-made tables**, such as shelf order and school holidays: small, and tedious to recreate.

          Don't copy the database's data folder while it's running, as the copy may be unusable. Take a proper dump:

          ```bash
          docker compose exec -T postgres pg_dump -U backup -Fc bakecast > "/mnt/office-share/bakecast_$(date +%F).dump"
          ```

          Run that daily from the host's cron and not from Airflow, so that it still happens when Airflow is the thing that's broken. Sync the raw folder to the same share, which should be in a different building.

          Most importantly, I recommend restoring a dump into a scratch database once every quarter and comparing row counts. Put it in your calendar. Until you've restored a backup, you only hope that you have one.
      - id: c3m31
        speaker: user
        text: |-
          In the calendar. One more about the Sunday training. It turns out that Sunday evening is when IT does its patching and reboots the host, so it got killed halfway twice this month. And the Sunday sales, our biggest day, aren't even in yet at that point. I've moved it to Tuesdays at 13:00, still once a week, when I'm at my desk and can watch it. Is there any danger in training while the API is in use?
      - id: c3m32
        speaker: assistant
        text: |-
          Very little. The API only reads stored forecasts, so it never touches the model files, and in Postgres a long read for training doesn't block other readers. The one thing they share is the machine.

          By default LightGBM takes every core it can find, which could make responses sluggish for a few minutes. Leave it some room:

          ```python
          model = lgb.LGBMRegressor(objective="quantile", alpha=alpha, n_jobs=2)
          ```

          Training will take somewhat longer, which doesn't matter for a weekly job. Watch `docker stats` during the first run to see how close the memory gets to the limit.

          Since it has been killed halfway before, also make sure an interrupted run can't leave a broken model live:

          1. Write all the new model files first.
          2. Load them back and run the comparison against the baseline.
          3. Only then update `current.txt`, by writing a temporary file and calling `os.replace`.

          A rename happens all at once, so the nightly run sees either the old set or the new one. It's also worth asking IT for their patching calendar, so that you can confirm the nightly run and the backup fall outside it.
      - id: c3m33
        speaker: user
        text: |-
          Will do. The husband of my colleague (the neural network one) now says that a real production system has to be on Kubernetes, in the cloud, and that compose is a toy. I nodded and then lay awake about it. At the moment I deploy by logging in, git pull, docker compose up. Is he right this time?
      - id: c3m34
        speaker: assistant
        text: |-
          He's describing a good answer to a problem you don't have. Kubernetes is for spreading many services over many machines, scaling them with demand, and letting several teams release without downtime. You have one machine, a few dozen requests a day, and a service that can be away for a minute without anyone noticing. You're also the only maintainer, part time, and a cluster would be the most complicated thing in the building. Staying on compose means that you can understand and repair every piece yourself, which is worth more to reliability than anything a cluster adds.

          What makes a system "production" is mostly what you've been doing today:

          - it restarts by itself
          - somebody hears about it when it fails
          - it degrades gently
          - there are backups that have been tried

          Your way of deploying is fine. Put it in a script so that it's the same every time:

          ```bash
          #!/usr/bin/env bash
          set -euo pipefail
          git pull --ff-only
          docker compose build
          docker compose up -d
          docker compose ps
          ```

          Tag each version that you put live, so that going back is a matter of checking out the previous tag. And avoid deploying during the nightly run or the afternoon ordering window.
      - id: c3m35
        speaker: user
        text: |-
          Then I shall sleep tonight. We go live in all the shops on 18 May. I'm away for the first three weeks of July, walking in Slovenia with no laptop, and the planner will be covering, who is very sharp but has never seen a terminal. I learn best from a worked example myself, but she likes checklists. What should I write down for her?
      - id: c3m36
        speaker: assistant
        text: |-
          Keep it to two pages, organised by what she'll see and not by how the system is built.

          **Every morning**
          - No alert and today's date on the tablet: nothing to do.

          **An alert says the export didn't arrive**
          - Ring the till vendor (give the number and your customer reference).
          - When they've sent it, open Airflow, click the failed square and choose Clear.

          **An alert says the data check failed**
          - Ask whether several shops were closed or had till trouble.
          - If unsure, leave it. The shops still have the earlier figures.

          **The tablets show a banner**
          - The numbers are older than usual but usable. Look for an alert.

          **The tablets show nothing**
          - One shop: it's probably that shop's connection.
          - All shops: ask IT to restart the server, and have managers order as they did on the same day last week.

          **Never**
          - Delete anything, or try commands from the internet.

          Use screenshots, and mark them with arrows and labels. None of these steps needs a terminal, which is deliberate.

          Then rehearse it in June: break something harmless, and let her follow the sheet while you sit on your hands. Wherever she hesitates, the sheet needs another line. Make no changes in the last week before you leave, and enjoy the walk. Two months ago this was a folder of CSV files.
questions:
  - text: "How do I read the till files so that special characters come out right and article numbers keep their leading zeros?"
    category: how-do-i
    evidence: [c1m6]
  - text: "How do I avoid counting sales twice when the supplier resends a day, without losing genuine repeat purchases?"
    category: how-do-i
    evidence: [c1m12]
  - text: "What was the fix that actually worked for the crash on the night the clocks change?"
    category: how-do-i
    evidence: [c1m16]
  - text: "How do I let Airflow write to a directory shared from the host without opening it up to everyone?"
    category: how-do-i
    evidence: [c2m4]
  - text: "How do I get a big table from one step of the DAG to the next?"
    category: how-do-i
    evidence: [c2m8]
  - text: "How do I build the history features so the model can't peek at the future?"
    category: how-do-i
    evidence: [c2m12]
  - text: "How do I make the database load safe to run again for the same date?"
    category: how-do-i
    evidence: [c2m22]
  - text: "How do I get the FastAPI container to reach Postgres when the connection is refused?"
    category: how-do-i
    evidence: [c3m8]
  - text: "How do I stop one slow request from freezing the whole service?"
    category: how-do-i
    evidence: [c3m12]
  - text: "How do I keep the VM from running out of storage again?"
    category: how-do-i
    evidence: [c3m18]
  - text: "Why don't we put 0 for the dates a branch wasn't trading when we prepare the training data?"
    category: why-did-we
    evidence: [c1m18]
  - text: "Why did we give up on MAPE for scoring?"
    category: why-did-we
    evidence: [c1m24]
  - text: "Why did we take Celery out of the Airflow setup?"
    category: why-did-we
    evidence: [c2m2]
  - text: "What was the reasoning for picking gradient boosting over Prophet?"
    category: why-did-we
    evidence: [c2m14]
  - text: "Why aren't rain and temperature inputs to the model?"
    category: why-did-we
    evidence: [c2m24]
  - text: "Why does the endpoint serve precomputed results instead of predicting live?"
    category: why-did-we
    evidence: [c3m2]
  - text: "Why did we skip personal sign-in for shop staff?"
    category: why-did-we
    evidence: [c3m14]
  - text: "Why did I move model training off the weekend?"
    category: why-did-we
    evidence: [c3m31]
  - text: "How far into the future did we end up forecasting?"
    category: settled
    evidence: [c3m9]
  - text: "What start time did we settle on for the nightly job?"
    category: settled
    evidence: [c3m20]
  - text: "What's our final rule for excluding big advance orders from the sales data?"
    category: settled
    evidence: [c3m22]
  - text: "Which quantiles did we end up using for the suggested amounts?"
    category: settled
    evidence: [c3m25]
  - text: "Where did we finally decide to store the cleaned daily figures?"
    category: settled
    evidence: [c2m21]
  - text: "What did we settle on for when the model gets retrained?"
    category: settled
    evidence: [c3m31]
  - text: "Where did we decide notifications should go when the pipeline breaks?"
    category: settled
    evidence: [c3m19]
  - text: "What threshold did we land on for halting a run over a suspicious daily total?"
    category: settled
    evidence: [c2m30]
  - text: "How long did we agree to hold on to the original till files?"
    category: settled
    evidence: [c2m37]
  - text: "In the end, how stale can the numbers get before the API stops serving them?"
    category: settled
    evidence: [c3m29]
  - text: "What did I tell you about my career and training before this project?"
    category: about-me
    evidence: [c1m1, c2m21]
  - text: "What specs did I say my laptop has?"
    category: about-me
    evidence: [c1m7]
  - text: "Did I mention anything about my eyesight that matters for graphs?"
    category: about-me
    evidence: [c1m21]
  - text: "What coding style did I say I prefer?"
    category: about-me
    evidence: [c1m29]
  - text: "How much of my working week did I say I can spend on this?"
    category: about-me
    evidence: [c1m35]
  - text: "What figures did I give for how much we throw away, before and after the trial?"
    category: about-me
    evidence: [c1m27, c3m1]
  - text: "Which editor and database client did I say I use?"
    category: about-me
    evidence: [c3m5]
  - text: "When did I say I'd be on holiday this summer, and who's standing in?"
    category: about-me
    evidence: [c3m35]
  - text: "How many test periods did you suggest for evaluating against past data, and how spaced out?"
    category: you-said
    evidence: [c1m26]
  - text: "What did you recommend for tracking model versions, and how many old ones to hang on to?"
    category: you-said
    evidence: [c2m34]
  - text: "What was your advice for predicting a newly opened branch that has no sales yet?"
    category: you-said
    evidence: [c3m26]
  - text: "How often did you say I should check that the backups really work?"
    category: you-said
    evidence: [c3m30]
  - text: "How do I renew the HTTPS certificate for the forecast API?"
    category: unanswered
    evidence: []
  - text: "What did we decide about handling discounts and promotions in the model?"
    category: unanswered
    evidence: []
  - text: "How do I run my tests automatically on every push?"
    category: unanswered
    evidence: []
  - text: "What rate limit did we set for each tablet?"
    category: unanswered
    evidence: []
  - text: "How much did I say the virtual machine costs us per month?"
    category: unanswered
    evidence: []
  - text: "Which tool did you recommend for Postgres schema migrations?"
    category: unanswered
    evidence: []
  - text: "What learning rate and number of leaves did we settle on for LightGBM?"
    category: unanswered
    evidence: []
  - text: "How do I fix the CORS error when the ordering app calls the API from a browser?"
    category: unanswered
    evidence: []
