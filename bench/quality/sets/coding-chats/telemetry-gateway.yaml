conversations:
  - id: c1
    at: 2026-03-02T09:00:00Z
    messages:
      - id: c1m1
        speaker: user
        text: |-
          New service, Go, empty repo, call it tgw. Takes sensor readings off MQTT, validates, writes to Kafka. Cold storage warehouses: temperature, humidity, door contacts. 4,200 devices over 31 sites, each reports every 10s. Broker is EMQX, run by the platform team, I can ask for config changes but not make them. Replaces a Python script that falls over weekly.

          Topics are sites/<site>/devices/<device>/readings. Payload:

          {"seq":88123,"ts":1772441990,"temp":-18.25,"rh":61.5,"door":false,"fw":"2.3.1"}

          Today is the MQTT side only. Propose a layout. No framework.
      - id: c1m2
        speaker: assistant
        text: |-
          4,200 devices reporting every 10 seconds is 420 messages a second, which one Go process handles without effort. The hard parts will be reconnect bursts and not losing readings when something downstream is slow, so I'd organise the code around those.

          ```
          cmd/tgw/main.go        wiring, signals, config
          internal/ingest/       MQTT connection, subscription, acks
          internal/reading/      topic parsing, decoding, validation
          internal/sink/         Sink interface, stdout now, Kafka later
          internal/obs/          logging, metrics, health endpoints
          deploy/                Kubernetes, later
          infra/                 Terraform, later
          ```

          A few rules that keep a gateway like this manageable:

          - `reading` does no I/O. Bytes and a topic go in, a struct or an error comes out, so it can be fuzzed.
          - Every queue has a bound. An unbounded one just turns a slow Kafka into an out-of-memory crash.
          - A message is acknowledged to the broker only once the sink has accepted it.
          - Configuration is read once at startup, and a bad value stops the process there.

          The boundary between the two halves is one small interface:

          ```go
          type Sink interface {
              // Write queues r and calls done exactly once, when r is
              // durably stored or has failed for good.
              Write(ctx context.Context, r reading.Reading, done func(error))
              Flush(ctx context.Context) error
              Close()
          }
          ```

          It takes a callback because waiting for each write in turn would limit us to one reading per network round trip. MQTT requires acknowledgements in the order the messages arrived, so the ingest side has to cope with callbacks completing out of order.

          Things I'd keep out of the gateway, since they tend to creep in:

          - Alarm thresholds. They change often and belong with whoever answers the phone.
          - Averaging or downsampling. Once a raw reading is gone you can't get it back.
          - A database. If the gateway remembers nothing about individual sensors, any instance can handle any message.
          - Sending anything to the devices. This is a one-way pipe.

          On the Python script: it would help to know how it falls over, whether that's memory, a dropped connection it never notices, or a payload it can't parse. Whatever kills it weekly will be arriving at our door too. If you can put a raw capture of real traffic in `testdata/`, I'll use it for the decoder tests.

          For the MQTT client I'll start with `eclipse/paho.mqtt.golang`, which is the most widely used one and has automatic reconnects built in. The sink will print JSON lines until we get to Kafka, so you can see it working today.

          Do you expect to run more than one instance? That changes how we subscribe.
      - id: c1m3
        speaker: user
        text: |-
          Yes, several, and each message should go to one of them only. Layout fine. Config from env vars, slog for logs. And no testify or mock generators in anything I maintain, plain table tests with the standard library, go-cmp if you must. Go.
      - id: c1m4
        speaker: assistant
        text: |-
          Scaffolded it. To have each message go to one instance only, they all join a shared subscription:

          ```go
          const filter = "$share/tgw/sites/+/devices/+/readings"

          opts := mqtt.NewClientOptions().
              AddBroker(cfg.BrokerURL).
              SetClientID("tgw").
              SetCleanSession(false).
              SetAutoReconnect(true).
              SetAutoAckDisabled(true).
              SetKeepAlive(30 * time.Second)
          ```

          Config comes from `TGW_BROKER_URL`, `TGW_LOG_LEVEL` and `TGW_HTTP_ADDR`. Logging is slog with the JSON handler, and the topic parser has a table test with eleven cases.

          One limitation I ran into: this library only speaks MQTT 3.1 and 3.1.1. EMQX accepts `$share` from those clients, so it works, but the client can't tell the broker how many unacknowledged messages it is willing to hold, can't choose its own session lifetime, and gets no reason code when it's disconnected. Those are MQTT 5 features. The alternative is `eclipse/paho.golang` with its `autopaho` wrapper, which has a less polished API and fewer examples around. The devices wouldn't be affected, since the protocol version is per connection.
      - id: c1m5
        speaker: user
        text: |-
          I want the flow control. Rip it out, paho.golang with autopaho, v5. Better now than in a month.
      - id: c1m6
        speaker: assistant
        text: |-
          Swapped. The connection setup now reads:

          ```go
          cc := autopaho.ClientConfig{
              ServerUrls:                    []*url.URL{cfg.BrokerURL},
              KeepAlive:                     30,
              CleanStartOnInitialConnection: false,
              SessionExpiryInterval:         3600,
              OnConnectionUp:                in.subscribe,
              ClientConfig: paho.ClientConfig{
                  ClientID:                   "tgw",
                  EnableManualAcknowledgment: true,
                  OnPublishReceived:          []func(paho.PublishReceived) (bool, error){in.handle},
              },
          }
          ```

          Session expiry is one hour, so the broker keeps our subscription and queues messages for that long after we drop off. Receive Maximum is 1,000, set in the connect packet, which caps how much we hold unacknowledged.

          I subscribed at QoS 1 as a placeholder. For reference, QoS 0 is fire and forget, QoS 1 is at least once and can produce duplicates, and QoS 2 is exactly once between a client and the broker. Tell me if you want something different.
      - id: c1m7
        speaker: user
        text: |-
          Compliance will ask why not 2. They love the words "exactly once". Devices publish at 1 and the vendor won't change that.
      - id: c1m8
        speaker: assistant
        text: |-
          It's a fair question for them to ask, since these readings end up in audit reports.

          The guarantee in MQTT is per hop, and a subscriber receives at the lower of the publish level and the subscription level. With devices publishing at 1, asking for 2 on our side would be downgraded by the broker and change nothing. Even if the vendor did change it, the promise would end at our process: we can crash after writing to Kafka and before completing the handshake, and the reading gets written again. We'd be paying four packets per message rather than two, on the sites' cellular links, and still have duplicates to handle.

          So we stay on QoS 1. The sentence for compliance is: "every reading is delivered at least once and carries a sequence number, so repeats can be identified."
      - id: c1m9
        speaker: user
        text: |-
          Good. Started two copies against the dev broker to see the sharing work and got this, forever, in both terminals:

          {"time":"2026-03-02T10:14:07Z","level":"INFO","msg":"mqtt connected"}
          {"time":"2026-03-02T10:14:08Z","level":"WARN","msg":"mqtt connection lost","err":"EOF"}
          {"time":"2026-03-02T10:14:09Z","level":"INFO","msg":"mqtt connected"}
          {"time":"2026-03-02T10:14:10Z","level":"WARN","msg":"mqtt connection lost","err":"EOF"}

          I'm on the office VPN if that matters.
      - id: c1m10
        speaker: assistant
        text: |-
          A connect and disconnect loop with a bare EOF usually has one of these behind it:

          1. Something on the path, such as a VPN or load balancer, closes connections it thinks are idle. Lowering the keepalive stops that.
          2. The broker's ACL rejects the subscription and is configured to disconnect on a denial.
          3. The handler blocks, so pings go unanswered and the broker gives up on us.

          Since you're on the VPN, try the first: I added `TGW_KEEPALIVE`, so run both copies with it set to `10s`. I also registered an `OnServerDisconnect` callback, so if the broker sends a reason before closing, it will show up in the log this time.
      - id: c1m11
        speaker: user
        text: |-
          No change. New line though: "server disconnect" reason=142. Kill one copy and the other is stable.
      - id: c1m12
        speaker: assistant
        text: |-
          142 is 0x8E, "session taken over", and it's my mistake. I hardcoded the client ID to `tgw`. A broker allows one connection per ID, so each copy evicts the other, which reconnects and evicts it back. Give each its own:

          ```go
          func clientID(cfg Config) (string, error) {
              if cfg.Instance != "" {
                  return "tgw-" + cfg.Instance, nil
              }
              return os.Hostname()
          }
          ```

          On one machine, start them with `TGW_INSTANCE=a` and `TGW_INSTANCE=b`. The share group name stays the same for both, as that is what splits the traffic. I ran two for five minutes with no drops and a 51/49 split. Keepalive is back at 30 seconds.
      - id: c1m13
        speaker: user
        text: |-
          Works. Decoding next. Valid temp is -60 to 80, rh 0 to 100. Probe reports -127 when the cable is off, that's a fault and not a temperature. Clocks on these things drift, reject anything stamped more than 5 minutes in the future. Old timestamps are normal, they buffer when the uplink is down and then dump it all.
      - id: c1m14
        speaker: assistant
        text: |-
          Here is the decoded form and the rules around it.

          ```go
          type Reading struct {
              Site       string
              Device     string
              Seq        uint32
              MeasuredAt time.Time
              ReceivedAt time.Time
              Temp       *float64
              Humidity   *float64
              DoorOpen   *bool
              Firmware   string
              ProbeFault bool
          }

          var (
              ErrTopic     = errors.New("bad topic")
              ErrMalformed = errors.New("malformed payload")
              ErrRange     = errors.New("value out of range")
              ErrFuture    = errors.New("timestamp in the future")
          )
          ```

          Validation runs in this order:

          - The topic must have exactly five segments, with site and device limited to lowercase letters, digits and dashes.
          - The payload must be a JSON object with `seq` and `ts`. Unknown fields are ignored, so a vendor adding one doesn't take us down.
          - A temperature of -127 sets `ProbeFault` and leaves `Temp` nil. The reading is still forwarded, because a disconnected probe in a freezer is something people want to hear about.
          - Other temperatures outside -60 to 80, or humidity outside 0 to 100, give `ErrRange`.
          - A timestamp more than 5 minutes in the future gives `ErrFuture`. There's no lower bound, since devices buffer when the uplink is down.

          The measurements are pointers because zero is a perfectly good temperature in a chiller, and door sensors send no temperature at all. With plain values we couldn't tell "0 °C" from "not measured".

          Rejected messages are still acknowledged. If they weren't, the broker would redeliver the same bad payload forever and it would occupy one of our in-flight slots. For now they're logged and counted, and once Kafka is in they should go somewhere you can inspect them.

          The table test covers the edges:

          ```go
          tests := []struct {
              name    string
              payload string
              wantErr error
          }{
              {"freezer", `{"seq":1,"ts":1772441990,"temp":-18.25}`, nil},
              {"door only", `{"seq":2,"ts":1772441990,"door":true}`, nil},
              {"lower bound", `{"seq":3,"ts":1772441990,"temp":-60}`, nil},
              {"too cold", `{"seq":4,"ts":1772441990,"temp":-60.5}`, ErrRange},
              {"cable off", `{"seq":5,"ts":1772441990,"temp":-127}`, nil},
              {"too humid", `{"seq":6,"ts":1772441990,"rh":101}`, ErrRange},
              {"yesterday", `{"seq":7,"ts":1772355590,"temp":4}`, nil},
              {"fast clock", `{"seq":8,"ts":1772442400,"temp":4}`, ErrFuture},
              {"no seq", `{"ts":1772441990,"temp":4}`, ErrMalformed},
              {"truncated", `{"seq":9,"ts":17724`, ErrMalformed},
          }
          ```

          Errors are wrapped with the field name and compared with `errors.Is`, so the log can say which value was wrong while the counter sees only a handful of reasons. Site and device always come from the topic and never from the payload, because the topic is what the broker's ACL checks. There's also a fuzz target seeded with these cases, which asserts only that decoding never panics.

          `Decode` takes the current time as an argument, so the clock tests are deterministic. There's no limit on payload size yet. Do you know the largest thing a device sends?
      - id: c1m15
        speaker: user
        text: |-
          No floats. The Python thing averaged them and got -17.999999999 for a freezer that sat at exactly -18, which tripped the threshold, and a customer binned nine pallets of fish over it. Thousandths of a degree in an int32, same for rh, parse from the decimal text. Size: don't know. 64K?
      - id: c1m16
        speaker: assistant
        text: |-
          Changed to `TempMilliC *int32` and `RHMilliPct *int32`. The decoder reads a `json.Number` and shifts the decimal point in the string, so no float is involved at any stage. Tests cover `-18`, `-18.25`, `-0.5` and a fourth decimal place, which rounds half away from zero.

          On size, I went through the capture in `testdata/`. The median payload is 84 bytes, and the largest is a 5.8 KB diagnostics dump that devices attach after a reboot. 64K would work, but multiplied by the in-flight window it's more memory than we need to offer a misbehaving device. 8 KiB would be tight and 16 KiB would be comfortable.
      - id: c1m17
        speaker: user
        text: |-
          16 KiB cap then, anything bigger is rejected before parsing. Now an integration test with a real broker. Has to be light, I'm on a 2019 ThinkPad with 16 GB running Fedora, rootless podman, and the fan already sounds like a hair dryer.
      - id: c1m18
        speaker: assistant
        text: |-
          To keep it light I skipped containers and embedded a broker in the test process with `mochi-mqtt/server`. It supports MQTT 5 and shared subscriptions and starts in a few milliseconds.

          ```go
          func TestIngestDelivers(t *testing.T) {
              addr := startBroker(t)
              got := make(chan reading.Reading, 1)
              in := ingest.New(testConfig(addr), chanSink(got))
              go in.Run(t.Context())

              time.Sleep(100 * time.Millisecond)
              publish(t, addr, "sites/s1/devices/d1/readings", samplePayload)

              select {
              case r := <-got:
                  if diff := cmp.Diff(want, r); diff != "" {
                      t.Fatal(diff)
                  }
              case <-time.After(2 * time.Second):
                  t.Fatal("no reading received")
              }
          }
          ```

          The listener binds to port 0, so tests can run in parallel, and `t.Cleanup` shuts the broker down. There are three cases: a valid reading arrives, an oversized one doesn't, and one that the sink refuses is delivered again after a reconnect. The package takes about a second.

          The embedded broker isn't EMQX, so this checks our logic and says nothing about their queue limits or ACLs.
      - id: c1m19
        speaker: user
        text: |-
          Flaky.

          $ go test -race -count=50 ./internal/ingest
          --- FAIL: TestIngestDelivers (2.11s)
              ingest_test.go:58: no reading received
          --- FAIL: TestIngestDelivers (2.10s)
              ingest_test.go:58: no reading received
          FAIL

          Don't you dare just make the sleep longer.
      - id: c1m20
        speaker: assistant
        text: |-
          The sleep is gone. Under the race detector the test sometimes published before our subscription existed, and a broker discards a message that nobody is subscribed to. Waiting on `AwaitConnection` isn't enough either, because it can return before the SUBACK arrives.

          The ingester now exposes a channel that closes once the broker has confirmed the subscription:

          ```go
          if _, err := cm.Subscribe(ctx, sub); err != nil {
              in.log.Error("subscribe", "err", err)
              return
          }
          in.once.Do(func() { close(in.subscribed) })
          ```

          Tests block on `<-in.Subscribed()` before publishing anything. 500 runs with `-race`, no failures.
      - id: c1m21
        speaker: user
        text: |-
          ok go on. metrics
      - id: c1m22
        speaker: assistant
        text: |-
          Added Prometheus metrics on `:9090/metrics`:

          - `tgw_readings_total{site,device}`: accepted readings
          - `tgw_rejected_total{reason}`: one of topic, malformed, range, future, size
          - `tgw_handle_seconds{site,device}`: histogram from receipt to acknowledgement
          - `tgw_inflight`: messages received and not yet acknowledged
          - `tgw_mqtt_connected`: 0 or 1
          - `tgw_last_forward_timestamp_seconds`: when the sink last accepted something

          The device label lets you graph a single sensor and see when it went quiet. The Go runtime and process collectors are registered too, which gives you heap size, goroutine count and GC pauses.

          The same listener serves `/healthz`, which returns 200 whenever the process is running, and `/readyz`, which needs the subscription to be confirmed. It's generally a bad idea to tie liveness to a dependency: if the broker is down, restarting us fixes nothing and adds a reconnect storm to the platform team's day.

          Some queries to start from:

          ```
          # readings per second, by site
          sum by (site) (rate(tgw_readings_total[5m]))

          # share of messages rejected
          sum(rate(tgw_rejected_total[5m]))
            / (sum(rate(tgw_rejected_total[5m])) + sum(rate(tgw_readings_total[5m])))

          # p99 time to acknowledge
          histogram_quantile(0.99, sum by (le) (rate(tgw_handle_seconds_bucket[5m])))
          ```

          The usual conventions apply: counters end in `_total`, durations are in seconds, and you take the rate before summing, so that a restart doesn't look like a drop. Each reject reason is initialised to zero at startup. Otherwise the series wouldn't exist until the first failure, and a ratio over it would return nothing.

          The in-flight gauge is the one to watch when something feels slow. Near zero means we're keeping up. Pinned at the window size means the sink is the bottleneck and messages are piling up on the broker, where we can't see them from here.

          The metrics live in their own registry, which is passed in from `main`, so parallel tests don't trip over duplicate registration.

          I haven't written dashboards or alert rules. Those are easier to get right once there is real traffic to look at.
      - id: c1m23
        speaker: user
        text: |-
          Pointed it at the real probes, I keep three on my desk plus one in the kitchen freezer, all hanging off a Raspberry Pi. Pulled the battery on one and it came back thinking it's 2036, then flushed its buffer. 900 identical WARN lines in two seconds. If a whole site does that the logs are useless. Ideas? Don't implement yet.
      - id: c1m24
        speaker: assistant
        text: |-
          There are three common ways to deal with repeated warnings:

          - Drop them to debug level. Quiet, but then you have nothing when you need to know which device it was.
          - Sample one in a hundred. Simple, but a loud device drowns out a rare failure on another one.
          - Put a global rate limit on the logger, which has the same weakness.

          All three lose the thing you care about, which is the first occurrence of each distinct problem. The counter already has the exact totals, so the log only needs to say who and what.

          What I'd do is write the first rejection for each device and reason straight away, then suppress that pair for a minute and emit one summary line with the number skipped. Keep the pairs in a small LRU so it can't grow without limit. Your 900 lines would have been two.
      - id: c1m25
        speaker: user
        text: |-
          Later, add a TODO. TLS: prod broker is mqtts://mqtt.example.com:8883, client certs, internal CA. Platform will issue whatever lifetime I ask for. Tempted to ask for 5 years and forget it.
      - id: c1m26
        speaker: assistant
        text: |-
          TODO added, and mutual TLS is wired up through `TGW_TLS_CERT_FILE` and `TGW_TLS_KEY_FILE`.

          ```go
          tlsCfg := &tls.Config{
              MinVersion: tls.VersionTLS12,
              GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
                  c, err := tls.LoadX509KeyPair(cfg.CertFile, cfg.KeyFile)
                  return &c, err
              },
          }
          ```

          The pair is read from disk on every handshake, so a replaced file is picked up at the next reconnect without a restart. The server is verified against the system trust store, which on a company machine already includes the internal CA. There's deliberately no option to skip verification.

          As for five years: it's tempting, but it means the expiry lands on someone who has never seen the renewal procedure, and a leaked copy stays useful the whole time. I'd ask for 90 days and have cert-manager renew at day 60. A process that runs six times a year is known to work, and a failed renewal leaves you a month to notice.
      - id: c1m27
        speaker: user
        text: |-
          I'll think about it. README says "recieve".
      - id: c1m28
        speaker: assistant
        text: |-
          Fixed the typo.
      - id: c1m29
        speaker: user
        text: |-
          Need to give platform a rough Kafka ask by tonight. Number of partitions, disk. Just a guess.
      - id: c1m30
        speaker: assistant
        text: |-
          As a rough ask: one topic with 12 partitions, replication factor 3.

          At 420 readings a second and around 150 bytes per record including overhead, you write about 5.4 GB a day before compression, or 16 GB across the replicas. A week of that is a little under 115 GB, so asking for 200 GB leaves room to grow.

          Throughput alone would fit in a single partition. The count matters because it's the ceiling on how many consumers in one group can work in parallel, and 12 divides evenly among 2, 3, 4 or 6 of them. You can add partitions later but never remove them, and adding them changes which partition a key maps to, so it's usual to start a bit high.

          I'd mention a second, small topic for rejected messages in the same request, so you don't have to go back to them.
      - id: c1m31
        speaker: user
        text: |-
          Sent, 12. Commit and summarise.
      - id: c1m32
        speaker: assistant
        text: |-
          Committed in four parts: skeleton, MQTT ingest, decoding, and metrics with TLS.

          Working now:
          - Shared subscription with manual acknowledgement, tested with two instances
          - Decoding and validation, including probe faults and the clock check
          - Integration tests against an embedded broker
          - Metrics, health endpoints and client certificates

          Still open:
          - The Kafka sink, with its record key, encoding and compression
          - Somewhere to put rejected messages
          - What to do about duplicates
          - The noisy rejection warnings
          - Container image, Kubernetes and Terraform

          Until the real sink exists, a reading is acknowledged as soon as it's printed. Please don't point this build at the production share group, because it would take readings and keep none of them.
  - id: c2
    at: 2026-03-18T13:30:00Z
    messages:
      - id: c2m1
        speaker: user
        text: |-
          Back on tgw. Kafka sink today. Platform gave us a dev cluster, topic telemetry.readings, 12 partitions, 7 days retention. Two consumers downstream: the alarm service and the archiver. Other teams here use sarama or confluent-kafka-go. Pick a client.
      - id: c2m2
        speaker: assistant
        text: |-
          There are four serious candidates in Go.

          **confluent-kafka-go** wraps librdkafka. It's very well tested and behaves like the clients in other languages, and you'd have colleagues who know it.

          **sarama** is the oldest pure Go client and is widely deployed. Its async producer reports results on shared success and error channels, which you have to drain and match back to your own messages.

          **segmentio/kafka-go** has the friendliest API, but no idempotent producer, so its own retries can write a record twice.

          **franz-go** is pure Go, tracks the protocol closely, and has an in-memory fake cluster for tests.

          Any of them can do a few hundred records a second, so benchmarks shouldn't decide this. Whichever we use, the settings that matter are the same: wait for all in-sync replicas, keep the buffer bounded, and flush before exiting.

          I'm going with franz-go. It calls back per record when the write is confirmed, which is exactly where our MQTT ack has to happen, and it's idempotent by default. And unlike the Confluent client it needs no cgo, so we keep a static binary and can cross-compile for ARM without a C toolchain.
      - id: c2m3
        speaker: user
        text: |-
          Fine. Key by site, the alarm service thinks in sites. Snappy. Write it.
      - id: c2m4
        speaker: assistant
        text: |-
          The sink is in `internal/sink/kafka.go`, keyed by site and compressed with snappy.

          ```go
          cl, err := kgo.NewClient(
              kgo.SeedBrokers(cfg.Brokers...),
              kgo.DefaultProduceTopic(cfg.Topic),
              kgo.RequiredAcks(kgo.AllISRAcks()),
              kgo.ProducerBatchCompression(kgo.SnappyCompression()),
              kgo.ProducerLinger(20*time.Millisecond),
              kgo.MaxBufferedRecords(10_000),
          )

          func (k *Kafka) Write(ctx context.Context, r reading.Reading, done func(error)) {
              rec := &kgo.Record{Key: []byte(r.Site), Value: k.encode(r)}
              k.cl.Produce(ctx, rec, func(_ *kgo.Record, err error) { done(err) })
          }
          ```

          `done` acknowledges the MQTT message when the error is nil. If Kafka is slow, acks slow down, the in-flight window fills, and the broker stops sending until we catch up.

          Records with the same key land on the same partition, so the alarm service sees a whole site in one consumer. The value is JSON for the moment.

          What the other settings do:

          - **Acks from all in-sync replicas.** A write is confirmed only once the followers have it. This needs `min.insync.replicas=2` on the topic to mean anything, since otherwise "all" can be just the leader.
          - **20 ms linger.** The producer waits that long to fill a batch. Larger batches compress better and cost the brokers less, at the price of a little latency.
          - **10,000 buffered records.** `Produce` blocks beyond that. The MQTT window is smaller, so this is only a backstop.
          - **No delivery timeout.** Retriable errors, such as a leader election, are retried for as long as it takes. Giving up would only make the broker send us the same reading again.

          Errors that can't be retried, like an authorization failure or a missing topic, are a different matter. We can't acknowledge the message and we can't skip it, so the gateway logs the error and exits. That's loud, but it's a configuration mistake and somebody has to fix it.

          The new variables are `TGW_KAFKA_BROKERS` and `TGW_KAFKA_TOPIC`. Startup pings the cluster before subscribing, so we don't take readings we have nowhere to put. The tests use `kfake` and cover a normal write, a retriable error followed by success, and a fatal one. None of them needs a container.

          I also added a `compose.yaml` with a single-node Kafka in KRaft mode and a Mosquitto, so you can run the whole path locally. Heap is capped at 512 MB to spare your laptop.
      - id: c2m5
        speaker: user
        text: |-
          compose is up, go run from the host gives:

          level=WARN msg="unable to open connection to broker" addr=kafka:9092 broker=1 err="dial tcp: lookup kafka: no such host"

          I set TGW_KAFKA_BROKERS=localhost:9092. Where is it getting "kafka" from. And I'm not editing /etc/hosts.
      - id: c2m6
        speaker: assistant
        text: |-
          From Kafka itself. The address you configure is only used for the first request. The reply lists the address each broker advertises, and the client uses that from then on. Ours advertises its compose service name, which only resolves inside the container network.

          It needs two listeners, one for each side:

          ```yaml
          ports:
            - "127.0.0.1:29092:29092"
          environment:
            KAFKA_LISTENERS: INTERNAL://:9092,HOST://:29092,CONTROLLER://:9093
            KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:9092,HOST://localhost:29092
            KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
            KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
          ```

          Recreate the container and use `TGW_KAFKA_BROKERS=localhost:29092` from the host. Other containers keep using `kafka:9092`.
      - id: c2m7
        speaker: user
        text: |-
          That did it. Played an hour of captured prod traffic into the dev cluster. Records per partition:

          0   61,200
          1   88,560
          2        0
          3  571,680
          4   97,920
          5  132,480
          6   45,360
          7  170,640
          8        0
          9  119,520
          10 141,840
          11  82,800

          That's ugly.
      - id: c2m8
        speaker: assistant
        text: |-
          Partition 3 has 38% of the traffic and two partitions have none. With only 31 distinct keys the hash can't even things out, and the sites aren't the same size: the harbour warehouse alone has about 1,400 devices, and it shares partition 3 with two smaller sites.

          Your options:

          1. Leave it. Kafka doesn't mind at this volume, but whichever consumer gets partition 3 will always be the first to lag.
          2. Key by site plus a small bucket number. That spreads the big sites, at the price of a rule every consumer has to know.
          3. Key by device. Thousands of keys spread evenly, but a site is no longer confined to one consumer.
          4. Use no key. The spread is perfect and nothing is kept together.

          More partitions wouldn't help by itself, as one key always goes to one partition. It comes down to whether the alarm service really compares devices within a site or only groups them for display.
      - id: c2m9
        speaker: user
        text: |-
          Asked them. Display only, every rule is per sensor. So device id is the key, site goes in a header. And I'll have the topic bumped to 24 partitions while it's still empty in prod.

          Next, JSON on the wire is lazy. Protobuf. Do we need the schema registry? Platform has one.
      - id: c2m10
        speaker: assistant
        text: |-
          Made that change and reran the capture. The busiest partition is now within 9% of the quietest.

          The schema is in `proto/telemetry/v1/reading.proto`:

          ```proto
          message Reading {
            string site = 1;
            string device = 2;
            uint32 seq = 3;
            google.protobuf.Timestamp measured_at = 4;
            google.protobuf.Timestamp received_at = 5;
            optional sint32 temp_milli_c = 6;
            optional sint32 rh_milli_pct = 7;
            optional bool door_open = 8;
            string firmware = 9;
            bool probe_fault = 10;
          }
          ```

          Temperatures are integer thousandths, as in the Go struct, and `sint32` keeps negative values short.

          The `optional` markers matter: without them, proto3 can't distinguish a chiller at zero degrees from a door sensor that has no thermometer. A typical record is now 58 bytes, against about 170 as JSON with the site and device included.

          Rules for changing it later, which I've put at the top of the file:

          - Add fields freely, with new numbers. Old consumers ignore them.
          - Never reuse a number or change its type. Mark removed ones as `reserved`.
          - Never change a unit in place. A different unit is a different field.
          - A new boolean must be safe to read as false, because that's what every older record will say.
          - Anything that can't follow these rules is `telemetry.v2`, on a new topic.

          The generated code is committed under `gen/`, so a plain `go build` works without protoc installed, and CI will fail if it's stale. Each record also carries a `content-type` header naming the message, which gives a consumer something to check before decoding. The Kafka timestamp is the time we received the reading, so that a device with a wild clock can't affect when segments are deleted.

          A registry gives you compatibility checks when a schema is published, lets generic tools decode records, and helps a lot when many teams write to one topic. In exchange, each record gets a small prefix with the schema ID, and clients have to reach the registry the first time they see one. Without it, you'd enforce compatibility in CI with `buf breaking` and consumers would import the generated package. Both are reasonable. How reliable is platform's?
      - id: c2m11
        speaker: user
        text: |-
          Single instance, nobody on call for it, was down a whole weekend in January. I'm not making freezer alarms depend on that when there's one producer and both consumers are Go. Skip it, buf in CI.

          Now I can't read the topic though, kcat prints garbage.
      - id: c2m12
        speaker: assistant
        text: |-
          `buf lint` and `buf breaking` now run in CI against main.

          The garbage is the binary encoding. You can pipe it through protoc:

          ```sh
          kcat -C -b localhost:29092 -t telemetry.readings -o -5 -e \
            | protoc --decode=telemetry.v1.Reading -I proto proto/telemetry/v1/reading.proto
          ```

          That should print the most recent records in text format.
      - id: c2m13
        speaker: user
        text: |-
          "Failed to parse input."
      - id: c2m14
        speaker: assistant
        text: |-
          Sorry, that was wrong. kcat puts a newline after each record, and protoc expects exactly one message with nothing around it. Protobuf has no delimiters of its own, so the records have to be decoded one at a time.

          I added a small subcommand that does so with the generated type:

          ```sh
          go run ./cmd/tgwctl tail --brokers localhost:29092 --topic telemetry.readings --last 20
          ```

          It prints one JSON object per line, with partition and offset, so it works with jq. Add `--device d-0412` to watch a single sensor or `--follow` to keep going. It doesn't join a consumer group, so it can't disturb anyone's offsets. I checked it against your local topic and the values match the capture.
      - id: c2m15
        speaker: user
        text: |-
          Good. What happens when Kafka is gone for 20 minutes? I was thinking a local write-ahead log, bbolt or plain segment files, drain when it's back. I wrote one of those in C for a smart metering company, six years there, so I know roughly what it costs.
      - id: c2m16
        speaker: assistant
        text: |-
          Here's what happens today when Kafka is gone for 20 minutes:

          1. Produce calls stop completing, and franz-go keeps retrying with backoff.
          2. We stop acknowledging, so the in-flight window fills within a few seconds.
          3. EMQX stops sending and queues messages in our session.
          4. When Kafka returns, the pending writes complete and the backlog drains.

          Twenty minutes at 420 a second is 504,000 messages, or roughly 100 MB with topics and overhead.

          A local write-ahead log would change step 2. We'd append, fsync, acknowledge, and have a second goroutine drain to Kafka. If you build one, the usual design points apply:

          - Segment files suit this better than bbolt, since the access pattern is strictly append and truncate.
          - Each record needs a length and checksum so that a torn write can be detected on startup.
          - Syncs have to be grouped, or the disk sets your throughput.
          - There must be a policy for a full disk, and either choice there loses something.
          - Draining needs a rate limit so that live readings aren't stuck behind old ones.

          The shape would be something like this:

          ```go
          type Spool interface {
              Append(rec []byte) (Position, error)
              Sync() error
              ReadFrom(p Position) (Iterator, error)
              TruncateBefore(p Position) error
          }
          ```

          There's also a choice about when it's used. Writing everything through the log gives one code path that is exercised all day, but puts an fsync in front of every reading. Spilling only when Kafka is failing keeps the normal path fast, but the spill code then runs a few times a year, on the worst days, and you have to get the switch in both directions right.

          The drain position needs its own checkpoint file, written to a temporary name and renamed. A crash between Kafka's confirmation and the checkpoint replays a few records, which is acceptable. You'd want metrics for bytes on disk and the age of the oldest record, and a test that kills the process at random points and checks that everything acknowledged comes out the other end.

          You know all that from having written one, and it's perhaps 600 lines with tests.

          I'd still leave it out. The broker is already a replicated queue that holds whatever we haven't acknowledged. A spool would move readings from there onto a single pod's disk and tell the broker to forget them, which makes them less safe, and it would tie each pod to a volume in one zone. What we need is for the broker's per-session queue to be deep enough. The default is only 1,000 messages, so ask platform to raise it to 2 million for our clients.
      - id: c2m17
        speaker: user
        text: |-
          Annoying but right. No WAL. Ticket filed. Duplicates?
      - id: c2m18
        speaker: assistant
        text: |-
          They come from three places:

          - A device resends because it missed the broker's ack. This is the common one on cellular links.
          - The broker redelivers to us after a disconnect, because QoS 1 is at least once.
          - The producer retries a write. Idempotence already takes care of this one.

          In the hour you captured, 0.3% of messages were repeats, nearly all within 30 seconds of the original.

          We could keep a cache of recent `(device, seq)` pairs in the gateway, but with a shared subscription the repeat may go to a different instance, so it would only catch some. A shared cache in Redis would catch them all and would add a network call and a new way to fail. The consumers are better placed, because all of a device's records reach the same partition.

          Kafka transactions come up whenever someone says "exactly once", but they don't apply here. They make reading from one topic and writing to another atomic. Our input is MQTT, and its acknowledgement can't take part in a Kafka transaction. Log compaction isn't a way out either, as it keeps the latest record per key and would throw away the history.

          For a consumer that writes to SQL, it's one clause:

          ```sql
          INSERT INTO readings (device, seq, measured_at, temp_milli_c)
          VALUES ($1, $2, $3, $4)
          ON CONFLICT DO NOTHING;
          ```

          For one that keeps state in memory, a small ring of recently seen readings per sensor is enough. It shouldn't simply discard anything older than the newest it has seen. Two gateway instances can forward neighbouring readings in either order, and a device flushing its buffer sends old ones on purpose.

          One catch is that `seq` restarts from zero when a device reboots, so the identity has to include the measurement time as well.
      - id: c2m19
        speaker: user
        text: |-
          Gateway doesn't dedupe, then. Consumers do it on device + seq + measured_at, archiver has a unique index anyway. Put that in the proto comments. Rejects go to telemetry.rejected, raw bytes.
      - id: c2m20
        speaker: assistant
        text: |-
          Added the comment, and rejected messages now go to `telemetry.rejected`. The value is the payload exactly as received, and the context is in headers:

          | Header | Content |
          |---|---|
          | `mqtt_topic` | the original topic |
          | `reason` | topic, malformed, range, future or size |
          | `received_at` | RFC 3339, UTC |
          | `tgw_version` | the build that rejected it |

          Oversized payloads are truncated to their first kilobyte, so a broken device can't fill the topic. The MQTT ack waits for this write just as it does for a good reading.

          Because the bytes are untouched, it will be possible to replay them after fixing a decoder bug. There's no tool for that yet, and I wouldn't write one until we've seen what really ends up there. A dead letter topic that nobody looks at is only a slower way of dropping data, so it's worth putting the reject rate on the first dashboard.
      - id: c2m21
        speaker: user
        text: |-
          Message from the monitoring people, about our dev instance:

          "Hi, job tgw-dev is exposing 63,000 series from one target and is now the largest in the shared Prometheus. The per-team allowance is 20,000. We'll start dropping the scrape on Friday unless it comes down."

          Explain yourself.
      - id: c2m22
        speaker: assistant
        text: |-
          That's my doing. I put a `device` label on the readings counter and on the latency histogram. Each device costs 14 series for the histogram and one for the counter, and 15 times 4,200 is their 63,000. It would have been worse in production, where every replica eventually sees every device and exports its own copy.

          I've removed that label from both, because nothing that grows with the fleet can fit in a 20,000 series allowance. The counter keeps `site`, the histogram has no labels, and an instance now exposes about 140 series in total.

          You lose the graph of a single sensor. That question is better answered from the archive, which has the actual readings.
      - id: c2m23
        speaker: user
        text: |-
          ok. What should wake me up? Keep it short. I'm the only one on the pager for this until June.
      - id: c2m24
        speaker: assistant
        text: |-
          With one person on the pager, most things shouldn't. These belong on a dashboard or in a ticket for the morning:

          - A single pod restarting or reconnecting
          - CPU, memory and goroutine counts
          - Produce latency
          - One site going quiet, which is the site's uplink and nothing you can fix from bed
          - Consumer lag, which belongs to the teams that own the consumers

          Good alerts describe harm to users rather than a possible cause, and come with something you can do about it. Causes are many and most of them heal by themselves.

          I'd page on just two conditions. One is that no instance has forwarded anything for five minutes. The other is that more than 5% of messages have been rejected for fifteen minutes.

          ```
          time() - max(tgw_last_forward_timestamp_seconds) > 300
          ```

          The first also needs an `absent()` twin, so it still fires when there are no pods left to scrape.
      - id: c2m25
        speaker: user
        text: |-
          Write them. Also review this, I added it last night for the site lookup:

          func (s *Sites) Region(id string) string {
              if r, ok := s.cache[id]; ok {
                  return r
              }
              s.mu.Lock()
              defer s.mu.Unlock()
              r := s.load(id)
              s.cache[id] = r
              return r
          }

          Died once with "fatal error: concurrent map read and map write". Yes I see it now. Just tell me the least clever fix.
      - id: c2m26
        speaker: assistant
        text: |-
          The rules are in `deploy/alerts.yaml`.

          The least clever fix is to have no cache. There are 31 sites and the file doesn't change while we're running, so load it all at startup and never write to the map again:

          ```go
          type Sites map[string]string

          func (s Sites) Region(id string) string {
              if r, ok := s[id]; ok {
                  return r
              }
              return "unknown"
          }
          ```

          Concurrent reads of a map are safe as long as nothing writes, so the mutex goes too. A new site shows as "unknown" until the next restart, and its readings are still forwarded. A malformed file now stops the process at startup, where before it would have failed on the first lookup.
      - id: c2m27
        speaker: user
        text: |-
          Take it. How would you load test this? Not today.
      - id: c2m28
        speaker: assistant
        text: |-
          The steady rate is too low to be interesting. The case to test is a large site coming back after an hour offline, with every device flushing its buffer at once.

          What to measure:

          - Time from publish to the record being readable in Kafka, at p50 and p99
          - Peak memory while the backlog drains
          - Whether the number of distinct readings out equals the number in
          - The same three while a pod is killed, and while a Kafka broker restarts

          Run the generator on a different machine from the gateway, or you'll mostly measure the two competing for CPU, and run it long enough to get past warm-up.

          For tooling, k6 needs a custom build to speak MQTT, and JMeter's plugin uses a thread per client, which gets heavy with thousands. Writing our own is tempting, but then the generator needs debugging as well. I'd use emqtt-bench: it holds thousands of connections cheaply, can put the client number in the topic, and comes from the people who make your broker. Aim for ten times normal traffic for half an hour, in staging.
      - id: c2m29
        speaker: user
        text: |-
          Noted. CI is red.
      - id: c2m30
        speaker: assistant
        text: |-
          I hadn't run `go mod tidy` after adding the protobuf runtime. Pushed, and it's green.
      - id: c2m31
        speaker: user
        text: |-
          Write the PR description. And drop the emoji and the "feat:" prefixes from your commits, I like a plain imperative subject under 60 chars and a body that says why. Nobody here generates changelogs.
      - id: c2m32
        speaker: assistant
        text: |-
          Reworded the six commits. Here's the description:

          **Forward readings to Kafka**

          Readings are encoded as protobuf and written to `telemetry.readings` using franz-go. The MQTT message is acknowledged only after Kafka confirms the write, so a crash causes redelivery rather than loss.

          Also in this change:
          - Invalid messages go to `telemetry.rejected` with the reason in a header
          - A `tgwctl` binary for debugging
          - Fewer metric labels, and the first alert rules
          - The site table is loaded once at startup, fixing a crash
          - A compose file for local development

          Not included: a disk spool, or schema registry support.

          Before production: platform must raise the broker's session queue limit. Until they do, a Kafka outage of more than a few seconds will drop readings.

          Tested with unit tests, the fake Kafka cluster, and an hour of captured traffic against dev.
  - id: c3
    at: 2026-04-07T08:15:00Z
    messages:
      - id: c3m1
        speaker: user
        text: |-
          tgw goes to staging today, prod next week. EKS, ARM nodes, namespace telemetry. Need image, manifests, then Terraform for topics, ACLs and the IAM role. Kustomize. I spent a year at my last job maintaining a 2,000 line Helm chart and I will not template YAML with whitespace operators again. Platform raised the broker queue limit, by the way.
      - id: c3m2
        speaker: assistant
        text: |-
          The image is a two-stage build that cross-compiles for ARM:

          ```dockerfile
          FROM --platform=$BUILDPLATFORM golang:1.25 AS build
          ARG TARGETARCH
          WORKDIR /src
          COPY go.mod go.sum ./
          RUN go mod download
          COPY . .
          RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -o /out/ ./cmd/...

          FROM gcr.io/distroless/static:nonroot
          COPY --from=build /out/ /
          ENTRYPOINT ["/tgw"]
          ```

          It comes to 24 MB, runs as non-root and has no shell. The manifests are Kustomize, with a base and overlays for staging and prod, and no Helm anywhere.

          The base has:

          - A Deployment with 3 replicas, spread across zones
          - Requests of 200m CPU and 128Mi, with limits of 500m and 256Mi
          - Liveness on `/healthz` and readiness on `/readyz`
          - A PodDisruptionBudget allowing one pod down at a time
          - A read-only root filesystem with all capabilities dropped
          - The client certificate mounted from a Secret at `/etc/tgw/tls`
          - A PodMonitor for the metrics port

          Settings come from a `configMapGenerator`, so changing one changes the ConfigMap's name and rolls the pods. The resource numbers are first guesses, to be corrected once we see it under traffic.

          The staging overlay is short:

          ```yaml
          apiVersion: kustomize.config.k8s.io/v1beta1
          kind: Kustomization
          namespace: telemetry
          resources:
            - ../../base
          configMapGenerator:
            - name: tgw
              behavior: merge
              literals:
                - TGW_BROKER_URL=mqtts://mqtt.staging.example.com:8883
                - TGW_KAFKA_BROKERS=kafka.staging.example.com:9093
                - TGW_KAFKA_TOPIC=telemetry.readings
                - TGW_LOG_LEVEL=debug
          images:
            - name: tgw
              newName: registry.example.com/telemetry/tgw
          ```

          Prod differs only in hostnames and log level. I'd keep it that way, because each further difference is something staging no longer tests.

          There's no Service or Ingress, since the gateway only makes outbound connections and Prometheus finds the pods directly. The zone spread is a preference rather than a requirement, so losing a zone won't leave a pod stuck in Pending. The certificate volume is mounted as a whole directory. With `subPath`, the kubelet would never refresh the files after a renewal.

          I also added a `.dockerignore`, as the traffic capture was making the build context 300 MB.

          Apply it with `kubectl apply -k deploy/overlays/staging`.
      - id: c3m3
        speaker: user
        text: |-
          Never goes ready.

          {"level":"ERROR","msg":"mqtt connect","url":"mqtts://mqtt.staging.example.com:8883","err":"tls: failed to verify certificate: x509: certificate signed by unknown authority"}

          Same binary, same client cert, fine from my machine.
      - id: c3m4
        speaker: assistant
        text: |-
          The client certificate is fine. This error is about us verifying the broker. Your machine has the company root installed, while the image only carries the public ones, so copying in a newer `ca-certificates` wouldn't help.

          The cluster already publishes the internal root to every namespace, as the ConfigMap `internal-ca`. Mount it and tell Go where to look:

          ```yaml
          env:
            - name: SSL_CERT_DIR
              value: /etc/ssl/certs:/etc/tgw/ca
          volumeMounts:
            - name: ca
              mountPath: /etc/tgw/ca
              readOnly: true
          volumes:
            - name: ca
              configMap:
                name: internal-ca
          ```

          Listing both directories keeps the public roots available for the AWS endpoints. No code change or rebuild is needed. I applied it and all three pods are ready.
      - id: c3m5
        speaker: user
        text: |-
          Staging gets a mirror of prod traffic. Rolled it three times to test and now the EMQX dashboard shows 12 sessions for us, 9 disconnected, with queues growing. Throughput in Kafka dipped too. What.
      - id: c3m6
        speaker: assistant
        text: |-
          Those nine are the pods you replaced. The client ID is the hostname, and a Deployment gives each new pod a random name. Every rollout therefore opens fresh sessions and abandons the old ones, which stay in the share group until they expire. The broker keeps queueing readings for them, and nobody ever comes back to collect.

          We could use clean sessions, but then nothing is held for us while we're away, and we rely on that.

          I've converted the workload to a StatefulSet, purely for the stable names. `tgw-0` comes back as `tgw-0`, resumes its own session and picks up whatever was queued. It has no volumes, and `podManagementPolicy: Parallel` keeps startup quick. The stale sessions in staging will be gone within the hour.
      - id: c3m7
        speaker: user
        text: |-
          Better. Still, each restart produces a burst of duplicates, 300-ish per pod, and this:

          {"level":"ERROR","msg":"produce","err":"context canceled","count":312}
          {"level":"WARN","msg":"ack failed","err":"connection closed"}

          I know consumers cope. I still want a rollout to be clean.
      - id: c3m8
        speaker: assistant
        text: |-
          The usual cause of errors during a rollout is that the pod gets SIGTERM while traffic is still being routed to it. The standard remedy is a short pause before the signal, plus enough grace period:

          ```yaml
          terminationGracePeriodSeconds: 45
          lifecycle:
            preStop:
              sleep:
                seconds: 10
          ```

          This uses the built-in sleep action, since the image has no shell. It gives in-flight work ten seconds to finish before shutdown begins. It's applied in staging, so try another restart and see whether the duplicates are gone.
      - id: c3m9
        speaker: user
        text: |-
          Same thing, ten seconds later. Nothing routes to us, we pull. Think.
      - id: c3m10
        speaker: assistant
        text: |-
          You're right, that was advice for an HTTP server, and I've removed the hook.

          The real bug is in `main`. One context, cancelled by SIGTERM, was shared by the MQTT connection and the producer. Both died at the same instant, so records that had reached Kafka were never acknowledged and the broker sent them again.

          They have to stop in order, on a context that outlives the signal:

          ```go
          <-sigCtx.Done()

          ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
          defer cancel()

          in.StopAccepting()   // new arrivals stay unacked and are redelivered
          if err := sink.Flush(ctx); err != nil {
              log.Error("flush", "err", err)
          }
          in.WaitAcks(ctx)     // acks for everything flushed go out
          in.Disconnect(ctx)   // session is kept
          sink.Close()
          ```

          Don't unsubscribe on the way out, as that would take the session out of the share group. The 45 second grace period stays, so the flush has time to complete. I did five rollouts under mirrored traffic and got no errors and no extra duplicates.
      - id: c3m11
        speaker: user
        text: |-
          Clean. Now p99 handle time is 400ms in bursts, 30ms on my laptop. And tgw-1 got OOMKilled once while catching up.

          container_cpu_cfs_throttled_periods_total / container_cpu_cfs_periods_total = 0.41
          avg cpu: 90m

          $ kubectl -n telemetry describe pod tgw-1
          Containers:
            tgw:
              State:          Running
                Started:      Tue, 07 Apr 2026 10:21:44 +0000
              Last State:     Terminated
                Reason:       OOMKilled
                Exit Code:    137
                Started:      Tue, 07 Apr 2026 10:20:58 +0000
                Finished:     Tue, 07 Apr 2026 10:21:42 +0000
              Ready:          True
              Restart Count:  1
              Limits:
                cpu:     500m
                memory:  256Mi
              Requests:
                cpu:     200m
                memory:  128Mi

          $ kubectl -n telemetry top pod
          NAME    CPU(cores)   MEMORY(bytes)
          tgw-0   88m          141Mi
          tgw-1   97m          203Mi
          tgw-2   85m          138Mi

          Nodes are at 20%, so it's not the neighbours. Nothing in the log before the kill. Don't just double everything, I want to know which number is wrong.
      - id: c3m12
        speaker: assistant
        text: |-
          These are two separate problems.

          **Memory.** Catching up keeps the in-flight window and the produce buffer full at the same time, and the collector lets the heap grow to twice the live size because it doesn't know about the container's ceiling. I raised the request and limit to 512Mi and set `GOMEMLIMIT=440MiB`, so it works harder as it gets close.

          **Latency.** An average of 90m looks far below the 500m limit, but the quota is enforced in 100 ms slices. Devices report on the same ten-second boundary, so our work comes in spikes that use up the slice's allowance early, and then the whole process is frozen until the next one. That happened in 41% of periods, on nodes that were mostly idle.

          I deleted the CPU limit for that reason and raised the request to 250m. Requests already guarantee the neighbours their share under contention, so the limit was only adding pauses. p99 is now 34 ms.
      - id: c3m13
        speaker: user
        text: |-
          Fine. Add an HPA, 3 to 8 on CPU, it's on the prod readiness checklist. Then Terraform. I started on it Sunday, one flat main.tf, staging applied. Workspaces or directories for prod?
      - id: c3m14
        speaker: assistant
        text: |-
          The HPA is in, with 3 to 8 replicas, a target of 70% CPU and a ten-minute scale-down window.

          On workspaces versus directories:

          **Workspaces** give you one configuration with several states. There's no duplication, and environments can't drift apart in structure. But the selected workspace is invisible state in your shell, they share a backend, and differences tend to turn into conditionals on `terraform.workspace`.

          **Directories** give each environment a small root that calls a shared module. You repeat the backend and provider blocks, around 25 lines. In return, the path tells you what you're about to change, and each can have its own bucket and role.

          **Terragrunt** removes that repetition, but it's another tool to install and learn, for two environments.

          A fourth possibility is a single root with one `.tfvars` file per environment and the backend passed on the command line. It looks tidy, but nothing stops you from combining prod's variables with staging's state, and the resulting plan is alarming at best.

          I read through your `main.tf`, and have a few remarks that hold either way:

          - The two topics are near copies of each other. A map and `for_each` would make a third topic a three-line change. Avoid `count` here, as removing an item from the middle renumbers the rest.
          - The Kafka bootstrap address is written out in two places and should be a variable.
          - The provider has no version constraint, so a fresh `init` on another machine could pick up a new major version.
          - The state bucket has locking enabled, which is good, but not versioning. Turn that on, since it's the only undo you have for a damaged state file.
          - Replication factor is left to the cluster default. I'd state it, so that it doesn't depend on platform's settings.

          Keep provider configuration in the root and out of any module. A module that configures its own provider can't be removed cleanly later, because Terraform needs that configuration in order to destroy what the module created.

          Whichever you pick, commit the provider lock file, pin provider versions, run the plan in CI on every pull request, and put `prevent_destroy` on topics. Deleting a topic deletes its data, and some innocent-looking changes force a replacement.
      - id: c3m15
        speaker: user
        text: |-
          Directories. infra/envs/staging, infra/envs/prod, one shared module, separate state each. Did the move myself just now and:

            # kafka_topic.readings will be destroyed
            # (because kafka_topic.readings is not in configuration)
            - resource "kafka_topic" "readings" {
                - name       = "telemetry.readings" -> null
                - partitions = 24 -> null
              }

            # module.tgw.kafka_topic.this["readings"] will be created
            + resource "kafka_topic" "this" {
                + name       = "telemetry.readings"
                + partitions = 24
              }

          Plan: 2 to add, 0 to change, 2 to destroy.

          Obviously not applying that.
      - id: c3m16
        speaker: assistant
        text: |-
          Terraform tracks resources by address, so it sees one disappearing and an unrelated one appearing. Tell it they're the same, in the staging root:

          ```hcl
          moved {
            from = kafka_topic.readings
            to   = module.tgw.kafka_topic.this["readings"]
          }

          moved {
            from = kafka_topic.rejected
            to   = module.tgw.kafka_topic.this["rejected"]
          }
          ```

          The `for_each` key has to be part of the target address. With these, the plan reports both as moved, with 0 to add, 0 to change and 0 to destroy. Unlike `terraform state mv`, this shows up in review and changes nothing until you apply. You can delete the blocks afterwards, and prod never needs them.

          Note that `prevent_destroy` wouldn't have saved you here, because it goes away along with the resource block it was written in.
      - id: c3m17
        speaker: user
        text: |-
          VPN dropped in the middle of the next plan, I killed the terminal. Now:

          Error: Error acquiring the state lock
          Lock Info:
            ID:        <the lock id>
            Path:      tgw-state-staging/terraform.tfstate
            Operation: OperationTypePlan
            Who:       dev@workstation
            Created:   2026-04-07 11:52:10 UTC

          That's me.
      - id: c3m18
        speaker: assistant
        text: |-
          The killed process never got to release it, and these don't time out. First make sure it's really dead: `pgrep -a terraform` should print nothing, and no CI job should be running for staging. Then, from `infra/envs/staging`:

          ```sh
          terraform force-unlock <the lock id>
          terraform plan
          ```

          Use the ID from the error message. Since the interrupted operation was a plan, nothing was half written and there's nothing to repair. Avoid `-lock=false`, which leaves the stale lock in place for the next person.
      - id: c3m19
        speaker: user
        text: |-
          Unstuck, applied. Platform charges back for storage now. My whole budget for this thing is 900 euros a month, compute included, and I'd like to stay well under. Cut readings retention to 3 days. Archiver is never more than minutes behind.
      - id: c3m20
        speaker: assistant
        text: |-
          Retention on the readings topic is now 3 days in both environments:

          ```hcl
          topics = {
            readings = {
              partitions = 24
              config = {
                "retention.ms"        = 3 * 24 * 60 * 60 * 1000
                "min.insync.replicas" = 2
                "cleanup.policy"      = "delete"
              }
            }
            rejected = {
              partitions = 3
              config = {
                "retention.ms" = 30 * 24 * 60 * 60 * 1000
              }
            }
          }
          ```

          It's an in-place update. Kafka deletes whole segments, so disk usage will fall in steps over the next day or so. I left the rejected topic at 30 days because it's tiny.

          Retention is also the time a consumer has to recover from a failure. The archiver is never more than minutes behind when it's healthy, but if it broke on the Friday of a long weekend, three days would be close. Its owners should know the number.

          With this change the estimate is comfortably inside your budget, with storage still the biggest line.
      - id: c3m21
        speaker: user
        text: |-
          I'll tell them. ACLs and IAM.
      - id: c3m22
        speaker: assistant
        text: |-
          Both are in the module.

          **Kafka ACLs**

          | Principal | Resource | Operations |
          |---|---|---|
          | tgw | both topics | Write, Describe |
          | alarm service | readings, own group | Read, Describe |
          | archiver | readings, own group | Read, Describe |
          | tgw-ops | both topics | Read, Write, Describe |

          The gateway can't read what it writes and can't create topics, so a misspelt topic name fails loudly. `tgw-ops` is for people running `tgwctl`. All names are literal, with no prefix patterns, so a future `telemetry.something` topic starts with no access.

          **IAM**

          There's one role per environment, which only the `tgw` service account in the `telemetry` namespace can assume:

          ```hcl
          condition {
            test     = "StringEquals"
            variable = "${local.oidc_issuer}:sub"
            values   = ["system:serviceaccount:telemetry:tgw"]
          }
          ```

          Its only permission is to read the site table from the config bucket. The role ARN is a Terraform output, and the overlay puts it in the service account annotation.

          **What Terraform doesn't manage**

          I kept the Kubernetes objects out of it. Mixing them in makes every release a Terraform apply and makes plans depend on the cluster being reachable. The split is that Terraform owns what changes a few times a year, and Kustomize owns what changes with each release.

          The staging plan shows 16 to add and nothing to destroy. The ACLs take effect as soon as they're applied, so if anyone has been reading the staging topic under another principal, they'll start getting authorization errors.
      - id: c3m23
        speaker: user
        text: |-
          Apply. Then the pipeline. Staging on merge, prod on a manual approval.
      - id: c3m24
        speaker: assistant
        text: |-
          Applied, and the pipeline is written.

          On a pull request it runs `go vet`, the tests with the race detector, the buf checks, `kustomize build` for both overlays, and a Terraform plan for each environment that changed.

          On merge it builds the image once, tags it with the commit, deploys to staging and waits:

          ```sh
          kustomize edit set image tgw=registry.example.com/telemetry/tgw@"$DIGEST"
          kubectl apply -k .
          kubectl -n telemetry rollout status statefulset/tgw --timeout=5m
          ```

          The prod job needs a manual approval and deploys that same digest, so what you tested is what runs. A concurrency group stops two deploys from overlapping.

          Pods are replaced one at a time from the highest ordinal down, and the rollout halts if one doesn't become ready, leaving the others on the old version. A full rollout takes about a minute.

          A StatefulSet has one trap that a Deployment doesn't. If a bad version never becomes ready, reverting the manifest may not be enough, because the controller can go on waiting for the broken pod. In that case, revert and then delete that pod by hand. I've noted it in the README.

          Terraform applies are separate from releases. The plan is saved as an artifact, and the apply job uses that exact file after approval, so it fails if the state has changed since you reviewed it. Terraform jobs are never cancelled by a newer push, as interrupting one is a good way to end up with another stuck lock.

          The jobs get short-lived AWS access through OIDC, so there's nothing long-lived stored in the CI settings. Pull requests use a role that can plan but not apply.

          With the module and build caches warm, a pull request takes about three minutes, most of it the race-enabled tests. Changes that only touch `docs/` skip the build and the deploy.

          General advice on timing is to release small changes often, when the people who understand them are around, and to avoid sharing a day with broker or cluster maintenance, so that there's only one suspect if something breaks.

          For the first production deploy, shall I put Friday the 17th in the change request? The platform calendar is empty that day.
      - id: c3m25
        speaker: user
        text: |-
          No. I don't work Fridays, and I don't ship after lunch on Thursday either. Tuesday the 14th, morning. What's the cutover from the Python script?
      - id: c3m26
        speaker: assistant
        text: |-
          The change request now says Tuesday the 14th at 09:00.

          The script has its own ordinary subscription and writes straight to the old database, so the two can run side by side and each gets every message.

          1. Apply the prod Terraform on Monday and check that topics and ACLs exist.
          2. Deploy tgw on Tuesday morning. Confirm three connected sessions and about 420 readings a second.
          3. Let the archiver fill its new tables for 48 hours.
          4. Compare distinct readings per site and hour between old and new. Expect the new side to be slightly higher, since the script loses data whenever it restarts.
          5. Switch the alarm service to Kafka, with the old path still running but muted.
          6. Stop the script after a further week, and keep its VM for a month.

          Up to step 5, backing out just means stopping tgw, as nothing depends on it yet. After that, it means unmuting the old alarms.

          The comparison in step 4 is the one to take seriously. Look at the rejected topic at the same time, because the script validates nothing and we'll be refusing some messages that it has always let through.
      - id: c3m27
        speaker: user
        text: |-
          ok. put it in docs/cutover.md
      - id: c3m28
        speaker: assistant
        text: |-
          Done, with a checkbox for each step.
      - id: c3m29
        speaker: user
        text: |-
          Checklist also wants a NetworkPolicy and "probes reviewed". Reviewer suggests liveness should fail when Kafka is unreachable so that the pod "heals itself".
      - id: c3m30
        speaker: assistant
        text: |-
          The NetworkPolicy denies everything by default. It allows ingress to the metrics port from the monitoring namespace, and egress to DNS, the MQTT broker, the Kafka brokers and the AWS endpoints we use. I restarted a staging pod under it to confirm that a cold start works.

          I'd push back on the probe suggestion. Here's a reply you can paste:

          > Liveness tells the kubelet that a restart would help. When Kafka is unreachable it wouldn't: the client already retries, and the new process would face the same outage. All replicas would fail together and go into crash backoff, so recovery could lag up to five minutes behind Kafka's. Loss of forwarding is covered by an alert.

          The current settings, for the checklist: liveness every 10 seconds with three failures allowed, and readiness every 5 seconds. There's no startup probe, as the process is up in under a second. Readiness only paces rollouts here, since no Service sends us traffic.
      - id: c3m31
        speaker: user
        text: |-
          Sent. Anything you're uneasy about before prod?
      - id: c3m32
        speaker: assistant
        text: |-
          Three things.

          First, the load test hasn't been run. Mirrored traffic shows that normal days are fine, but we've only seen catch-ups of a minute or two, and the memory limit is sized from those.

          Second, the autoscaler has never triggered in staging, so neither scaling up nor scaling down has been exercised.

          Third, the mirror only carries sites on current firmware. If older devices format their payloads differently, production will be the first place we find out. They'd land in the rejected topic, so it would be recoverable.

          None of these needs to block Tuesday, since the old script keeps running alongside. I'd want the first two dealt with before it's switched off.
  - id: c4
    at: 2026-04-28T07:40:00Z
    messages:
      - id: c4m1
        speaker: user
        text: |-
          Bad weekend. Postmortem due tomorrow, fixes today. Timeline, Saturday, UTC:

          01:10 platform starts Kafka upgrade, goes wrong, produce fails
          01:16 I get paged
          01:55 Kafka back
          01:57 backlog drains, HPA goes 3 -> 8
          02:01 pods start getting OOMKilled, crash loop
          02:40 I give up on being careful, kubectl edit the memory to 2Gi by hand and set the log level to error, from my phone's hotspot in a holiday cottage
          02:50 stable, draining
          03:15 HPA back down to 3
          04:15 broker drops sessions tgw-3 to tgw-7

          About 610,000 readings never reached Kafka. Python script was switched off two days before, naturally. Also the fleet is 6,800 devices now, we took over a competitor's 14 sites on the 20th and nobody told me until they were publishing.
      - id: c4m2
        speaker: assistant
        text: |-
          From the timeline, there are three separate failures, and only the last one lost data.

          **1. Kafka was down for 45 minutes.** This went as designed. We stopped acknowledging, the broker queued, and the alert fired. That's about 1.8 million messages waiting, within the queue limit.

          **2. We ran out of memory while draining.** This shouldn't be possible. With an in-flight window of 1,000 and a bounded produce buffer, the size of the backlog ought to have no effect on our heap. Something is being retained that I haven't accounted for, and going to 2Gi hid it.

          **3. Five sessions were abandoned.** When the HPA went back to 3, `tgw-3` to `tgw-7` were removed but their sessions stayed in the share group. The broker went on assigning readings to them, and discarded those queues when the sessions expired an hour later.

          The larger fleet made each of these bigger but didn't cause any of them.

          Before anything ages out, it's worth collecting the evidence for the postmortem:

          - The broker's dropped-message counters for each of our client IDs, which platform will have to export. That will confirm whether the whole loss is from those five sessions.
          - Heap size, goroutine count and the in-flight gauge from 01:00 to 04:30. The shared Prometheus only keeps full resolution for a week.
          - The autoscaler's replica count over the same period. Kubernetes events will be gone already.
          - Distinct readings per device and hour from the archive, to show how the gaps are distributed.

          The last one matters most for the customers. The broker deals messages out across sessions, so I'd expect every sensor to have lost a share of its readings for that hour, and none to have gone completely dark. For a temperature record, a reading every half minute is a very different conversation from an hour of nothing.

          There are a few things I would not do in response. A bigger broker queue wouldn't have helped, since it never filled. Nor would more Kafka partitions, or different producer retries. And I wouldn't bring the Python script back, as it has no queue at all and would have lost more.

          The devices can't fill the gap, unfortunately. They clear their buffers once the broker acknowledges, and it had.

          I'd start with the memory, since it's the one we don't understand yet. I can reproduce it in staging by pausing the sink for half an hour and releasing it. Your manual edits are also still live in prod and will be reverted by the next deploy, so please don't approve one until we're done.
      - id: c4m3
        speaker: user
        text: |-
          Already reproducing, staging tgw-0 is at 430Mi and climbing. I want a heap profile but kubectl exec says

          exec: "sh": executable file not found in $PATH

          and kubectl cp wants tar.
      - id: c4m4
        speaker: assistant
        text: |-
          The image has neither, but you don't need to get inside. The binary serves pprof on port 6060, bound to loopback, and a port-forward reaches that:

          ```sh
          kubectl -n telemetry port-forward pod/tgw-0 6060:6060 &
          curl -s -o a.pb.gz http://localhost:6060/debug/pprof/heap
          sleep 60
          curl -s -o b.pb.gz http://localhost:6060/debug/pprof/heap
          go tool pprof -top -sample_index=inuse_space -diff_base a.pb.gz b.pb.gz
          ```

          Taking two and diffing them shows what is growing rather than what is merely large. The profiles include symbols, so you don't need a copy of the binary. The NetworkPolicy doesn't get in the way, because the forward goes through the kubelet.
      - id: c4m5
        speaker: user
        text: |-
          Got it.

                flat  flat%        cum   cum%
             58.51MB 61.20%    58.51MB 61.20%  bytes.Clone
             29.02MB 30.35%    87.53MB 91.55%  tgw/internal/ingest.(*Ingester).handle
              4.50MB  4.71%     4.50MB  4.71%  time.NewTimer
              2.06MB  2.15%     2.06MB  2.15%  runtime.malg

          go_goroutines is 74,000.
      - id: c4m6
        speaker: assistant
        text: |-
          That's a goroutine leak, in the slow-write watchdog. For each message that takes over a second, `handle` starts a goroutine that holds a copy of the payload for logging and waits to hear that the write finished:

          ```go
          select {
          case p.done <- struct{}{}:
          default:
          }
          ```

          That send is non-blocking on an unbuffered channel. If the watchdog is busy logging at that moment, the signal is lost and it waits forever. On a normal day almost no write is slow, so it never showed. During a drain nearly all of them are.

          I replaced the send with `close(p.done)`, which can't be missed, and stopped copying the payload. There's a regression test that pushes 50,000 messages through a slow sink and checks that the goroutine count returns to its baseline.

          ```go
          func TestSlowSinkDoesNotLeak(t *testing.T) {
              before := runtime.NumGoroutine()
              in := newTestIngester(t, slowSink(5*time.Millisecond))
              in.slowAfter = time.Millisecond

              for i := range 50_000 {
                  in.handle(testPublish(i))
              }
              in.WaitAcks(t.Context())

              waitFor(t, 2*time.Second, func() bool {
                  return runtime.NumGoroutine() <= before+10
              })
          }
          ```

          It fails on the old code with about 9,000 goroutines left over, and passes on the new.

          This also explains why `GOMEMLIMIT` didn't protect us. It's a soft target that makes the collector run more often, and the collector can only free what's unreachable. Everything here was still referenced by a blocked goroutine. So as the heap approached the limit we burned more and more CPU collecting nothing, which is probably part of what drove the autoscaler to its maximum. Goroutine stacks don't appear in a heap profile either, so the real cost was higher than your listing shows.

          I searched for the same pattern elsewhere. There's one other non-blocking send, in the reconnect notifier, and that channel has a buffer of one, so it's correct.

          Rerunning the same drain in staging, goroutines stay under 1,100 and the container peaks at 410Mi, then falls back. That fits in the 512Mi we have in git, though not by much. 1Gi would be generous.
      - id: c4m7
        speaker: user
        text: |-
          Split it. 768Mi request and limit, GOMEMLIMIT 650MiB, in the base so it overwrites my hack. Now the sessions. Can the HPA be made safe?
      - id: c4m8
        speaker: assistant
        text: |-
          Committed. The HPA can be made safe, but it takes some work.

          **Drain on scale-down.** A pod that's leaving for good would unsubscribe, empty its queue, and disconnect with a session expiry of zero. The difficulty is that SIGTERM looks the same for a restart and a scale-down, so the pod would have to ask the API server for the desired replica count and compare it with its own ordinal. If it's killed before finishing, we're back to Saturday.

          **Scale on something better.** KEDA could scale on the broker's queue depth rather than CPU. That's a more meaningful signal, but it doesn't solve the scale-down problem.

          **Only scale up.** Setting the scale-down policy to disabled is safe, but then it's a ratchet that someone has to reset by hand.

          **Don't scale.** One pod drained about 2,500 readings a second in the test just now, and the whole fleet produces 680. Extra pods also did nothing for Saturday's backlog, because it was queued in the three existing sessions.

          The readiness checklist asks for "an autoscaling policy or a justification", so either route would satisfy it.
      - id: c4m9
        speaker: user
        text: |-
          Delete the HPA. Four replicas, fixed, and a comment saying why so nobody helpfully adds it back. Session expiry also seems short. If all pods had stayed dead past the hour we'd have lost everything. 24h?
      - id: c4m10
        speaker: assistant
        text: |-
          Done, with the comment.

          A longer expiry only helps for as long as the queue has room. Each session holds 2 million messages and receives about 170 a second, so it's full after a little over three hours, and from then on the broker discards the oldest. Keeping the session beyond that still preserves the most recent three hours, which is much better than nothing.

          The cost is that a session abandoned by mistake keeps swallowing its share of the traffic for longer. I also checked the broker's settings in platform's repo, and they cap expiry at six hours. A request for 24 would be silently lowered.

          So I've set `SessionExpiryInterval` to 21600, the six-hour maximum, and we now log a warning if the broker grants less than we asked for.
      - id: c4m11
        speaker: user
        text: |-
          Fine. Separate problem: the new sites. 11% of their messages are in the rejected topic, under the page threshold overall so I only saw it yesterday.

          reason=future     1,420,118
          reason=malformed    301,455

          Sample malformed one:
          {"seq":5512,"ts":1777290011,"temp":"-21.5","rh":"","fw":"1.9.4"}

          The future ones are 6 to 50 minutes ahead. No NTP on those sites, firewall blocks it.

          {"level":"WARN","msg":"rejected","site":"north-02","device":"k-1180","reason":"future","ahead":"6m12s"}
          {"level":"WARN","msg":"rejected","site":"north-02","device":"k-1184","reason":"future","ahead":"19m40s"}
          {"level":"WARN","msg":"rejected","site":"north-07","device":"k-2031","reason":"future","ahead":"49m03s"}
          {"level":"WARN","msg":"rejected","site":"north-07","device":"k-2044","reason":"malformed","field":"rh"}

          It's the same devices every time, so some freezers have had no monitoring at all since the takeover. Their network contractor answers email about once a fortnight and the firmware is end of life, so assume neither gets fixed. Whatever we do has to be on our side.
      - id: c4m12
        speaker: assistant
        text: |-
          The malformed ones are simple. Firmware 1.9 sends an empty string where it has no humidity sensor, and quotes its numbers. The decoder now treats an empty string as absent and accepts quoted decimals, with your sample as a test case.

          The timestamps are a policy question. We reject anything more than 5 minutes in the future, which assumed a wrong clock was rare. These are valid temperatures from real freezers, and the alarm service isn't seeing them. We could:

          - Widen the tolerance to an hour. That's a one-line change, but the clocks will keep drifting, and consumers would be handed future times with no warning.
          - Overwrite the device's time with ours. That's simple for consumers, but it destroys the original and makes resent readings look distinct.
          - Estimate an offset per device and correct for it. That's the most accurate, but it needs state shared between pods.
          - Forward them unchanged with a marker, and let consumers fall back to the arrival time.

          Getting NTP unblocked is the real cure, whichever you pick.
      - id: c4m13
        speaker: user
        text: |-
          Marker. Never reject on time again. More than 2 minutes ahead sets clock_suspect, ts stays as sent, consumers use received_at for those. Then I need the 1.7M back in the main topic.
      - id: c4m14
        speaker: assistant
        text: |-
          Added the field as number 11 and removed `ErrFuture`. `buf breaking` is happy.

          To get the rejected messages back I wrote a new subcommand. It runs each stored payload through the current decoder and produces the ones that now pass. Deploy the new build first so that no more arrive, then:

          ```sh
          tgwctl redrive --from telemetry.rejected --to telemetry.readings \
            --since 2026-04-20T00:00:00Z --reason future,malformed --dry-run
          ```

          The dry run prints how many would pass and how many still fail. If that looks right, run it again with `--rate 2000` in place of `--dry-run`, as the `tgw-ops` principal. It'll take about 15 minutes.

          It keeps the original arrival time from the header and adds `redriven=true`, which the alarm service should skip so that nobody is called about last week's open door. It stops at the offsets that were current when it started. If it's interrupted, just run it again, because the repeats are harmless.
      - id: c4m15
        speaker: user
        text: |-
          Deployed, ran it. 1,721,204 recovered, 369 really are junk.

          Archiver team just confessed they were stuck for 60 hours over the same weekend and nobody noticed. Twelve hours from falling off the end of the topic. They want 14 days and more consumers, they're maxed at 24. Cost?
      - id: c4m16
        speaker: assistant
        text: |-
          I measured on a day of production data, so these include the new sites. Sizes are across all three replicas.

          | Codec | Per day | 7 days | 10 days | 14 days | Gateway CPU |
          |---|---|---|---|---|---|
          | snappy (current) | 13.1 GB | 92 GB | 131 GB | 183 GB | baseline |
          | lz4 | 12.6 GB | 88 GB | 126 GB | 176 GB | about the same |
          | zstd | 7.9 GB | 55 GB | 79 GB | 111 GB | +6% |

          Platform's chargeback goes up a tier at 100 GB per topic, which would add about 210 euros a month.

          Compression works per batch, and our batches are small, so all three do better with a longer linger. The table assumes 100 ms, up from the present 20, which nobody will notice on a sensor that reports every ten seconds. Consumers decompress transparently, and a topic can hold a mix of codecs, so switching needs no coordination.

          As for more consumers, a group can't use more members than there are partitions, so they'd need 36 or 48. It's surprising that they need 24 for this volume, and I suspect they insert one row at a time. Adding partitions also remaps keys, so for a short while a device's older and newer readings will be in different partitions. The alarm service would rebuild its per-sensor state, which takes it about a minute.
      - id: c4m17
        speaker: user
        text: |-
          zstd, linger 100. They get 10 days, not 14, I'm not paying for the next tier. Partitions 48 I guess.
      - id: c4m18
        speaker: assistant
        text: |-
          The producer change is committed, and the Terraform plan for prod is ready:

          ```
          ~ resource "kafka_topic" "this" {
                name       = "telemetry.readings"
              ~ partitions = 24 -> 48
            }
          ```

          I've shown only the partition line, because that's the part that can't be undone. The retention change is in the same plan, and both are in-place updates.

          One thing to check before applying: platform's quota file allows our team 150 partition replicas per cluster. 48 partitions at replication factor 3 is 144, and the rejected topic takes another 9, which makes 153. The apply would be refused unless they raise the quota, and their queue for such requests is currently about two weeks.
      - id: c4m19
        speaker: user
        text: |-
          Not waiting two weeks. 36, and they can learn to batch their inserts. Apply.
      - id: c4m20
        speaker: assistant
        text: |-
          Applied to staging and then prod. The new partitions are receiving records, both consumer groups have rebalanced, and lag is back to zero.
      - id: c4m21
        speaker: user
        text: |-
          Prod plan also showed a change I didn't make, on an ACL. Someone clicking in the console? I want to know about that sort of thing before I'm in the middle of an apply.
      - id: c4m22
        speaker: assistant
        text: |-
          It was platform. During Saturday's recovery they recreated the archiver's group ACL by hand with a wider pattern, and our apply has put it back. The archiver is still consuming normally.

          To hear about it earlier, I added a scheduled job that runs each weekday morning in both environment directories:

          ```sh
          terraform plan -detailed-exitcode -input=false -lock-timeout=2m
          ```

          Exit code 0 means no differences, 1 is an error, and 2 means that reality and the code disagree. On 2, the job posts the plan summary to the team channel. It never applies anything, since a manual change made during an incident is often there for a good reason.

          The lock timeout makes it wait if you happen to be running something, where it would otherwise fail with a state lock error. The same job runs `kubectl diff -k` on the prod overlay, which would catch hand edits to the workload.
      - id: c4m23
        speaker: user
        text: |-
          Good. Finally ran the load test you've been nagging about, staging, new build, while you were doing that:

          rate in: 6,800/s for 30 min
          published: 12,240,000
          distinct in kafka: 12,240,000
          duplicates: 1,874 (killed tgw-2 with -9 twice)
          p50 118ms  p99 290ms
          peak rss 455Mi

          p50 was 25ms before. Regression?
      - id: c4m24
        speaker: assistant
        text: |-
          It's expected. We just raised the linger to 100 ms, and handle time runs until Kafka confirms the write, so most of that median is a record waiting for its batch to be sent.

          The rest of the result is good:

          - Nothing was lost at ten times normal traffic, even with two hard kills.
          - The duplicates are just under two full in-flight windows, which is what two kills should cost. SIGKILL skips the orderly shutdown, so whatever was written but unacknowledged comes again.
          - Peak memory is about 60% of the limit, so the leak fix holds under sustained load.

          There's one side effect to know about. A pod's throughput is at most its window divided by the time to acknowledge, so 1,000 messages at about 120 ms gives a ceiling near 8,000 a second. That's above what a pod has shown it can drain, so it isn't the bottleneck, but raising the linger much further would make it one.

          This run didn't cover Kafka going away under load. That's the scenario from Saturday, and it would be worth repeating after any change to the ingest package.
      - id: c4m25
        speaker: user
        text: |-
          Draft the postmortem. One page. My manager reads the first paragraph only.
      - id: c4m26
        speaker: assistant
        text: |-
          **Loss of sensor readings, 25 April**

          **Summary.** After a 45-minute Kafka outage, the telemetry gateway failed to recover by itself, and temperature alarms were delayed by up to two hours. About 610,000 readings from a one-hour period were permanently lost. Every sensor still has some readings for that period. The causes have been fixed, and the gateway has since been tested at ten times normal load without loss.

          **What happened**

          A Kafka upgrade failed at 01:10 UTC. Readings queued on the MQTT broker, as intended. When Kafka returned, a bug made the gateway use more and more memory while working through the queue, and it crashed repeatedly until the on-call engineer intervened. Meanwhile, autoscaling had added five instances. When it removed them, the broker continued to set readings aside for them, and later discarded those readings.

          **What went well**

          - The alert fired within six minutes.
          - Nothing was lost during the Kafka outage itself.
          - No readings were corrupted.

          **What went badly**

          - Recovery from a long outage had never been tested.
          - Autoscaling was enabled to satisfy a checklist, and scaling down had never been exercised.
          - The old system was switched off with both of those gaps known.
          - The fleet grew by more than half without notice to the team running the gateway.
          - One person was on call, while on leave.

          **Done**

          - Fixed the memory leak and added a regression test
          - Reviewed memory, scaling and session settings
          - Ran the load test
          - Added a daily check for manual changes

          **To do**

          - Platform to expose queue depth for disconnected sessions
          - Operations to announce new sites before connecting them
          - A second person on the rota
          - A Kafka outage rehearsal in staging every quarter

          I left the rejected readings from the new sites out of this. They have a different cause and were recovered, so I think they deserve a short note of their own.
      - id: c4m27
        speaker: user
        text: |-
          Drop "while on leave", that's between me and him. Rest is fine. He'll ask if the disk spool would have saved us.
      - id: c4m28
        speaker: assistant
        text: |-
          Removed.

          It wouldn't have. The lost readings were never delivered to any pod. They were assigned to sessions whose pods no longer existed, so there was no process to write them to a disk. I added that as a one-line note under "What happened", so the answer is there before he asks.
      - id: c4m29
        speaker: user
        text: |-
          What's left in TODO?
      - id: c4m30
        speaker: assistant
        text: |-
          Five items remain in `TODO.md`:

          1. Quieten the repeated rejection warnings. This has been open since the first day, and it matters less now that the two big sources of rejects are gone.
          2. The client certificate. The one in prod was issued by hand for the cutover, and you haven't told platform what you want in the long run.
          3. Fuzz the decoder in CI. The fuzz target exists but only runs its seed cases.
          4. Delete the `moved` blocks from the staging root, as they've been applied.
          5. Show the reject rate per site on the dashboard. The new sites stayed under the paging threshold because the healthy ones diluted them.

          The last is the one I'd do next. The fourth takes ten seconds, so I can do it now if you like.
      - id: c4m31
        speaker: user
        text: |-
          Do 4 and 5. For the panel, no red against green, I'm colour blind and the last dashboard was two identical brown lines to me. Blue and orange.
      - id: c4m32
        speaker: assistant
        text: |-
          Both done. The rejected counter now has a `site` label, which adds at most 180 series per pod, and the new panel shows the ten worst sites by share of messages rejected. Accepted is blue and rejected is orange with a dashed line. I changed the three older panels to match.

          The staging plan is empty after removing the blocks.
      - id: c4m33
        speaker: user
        text: |-
          Tag it. Done for today.
      - id: c4m34
        speaker: assistant
        text: |-
          Tagged v1.2.0. It's running in staging, and the prod job is waiting for your approval.
questions:
  - text: "How do I stop two gateway instances from kicking each other off the broker?"
    category: how-do-i
    evidence: [c1m12]
  - text: "How do I fix the ingest test that only fails now and then?"
    category: how-do-i
    evidence: [c1m20]
  - text: "How do I reach the containerised Kafka from a program running directly on my laptop?"
    category: how-do-i
    evidence: [c2m6]
  - text: "How do I see the latest protobuf records on the topic in readable form?"
    category: how-do-i
    evidence: [c2m14]
  - text: "How do I get the pods to trust the broker's certificate?"
    category: how-do-i
    evidence: [c3m4]
  - text: "How do I shut the gateway down so that a deploy doesn't cause repeated readings?"
    category: how-do-i
    evidence: [c3m10]
  - text: "How do I refactor a topic into a Terraform module without it being deleted and recreated?"
    category: how-do-i
    evidence: [c3m16]
  - text: "How do I clear a Terraform lock left behind by an interrupted run?"
    category: how-do-i
    evidence: [c3m18]
  - text: "How do I find out what is eating memory in a pod that has no shell?"
    category: how-do-i
    evidence: [c4m4]
  - text: "How do I reprocess dead-lettered messages after fixing the parser?"
    category: how-do-i
    evidence: [c4m14]
  - text: "Why didn't we use MQTT's exactly-once delivery level?"
    category: why-did-we
    evidence: [c1m8]
  - text: "Why do we store temperatures as whole numbers?"
    category: why-did-we
    evidence: [c1m15]
  - text: "Why did we choose franz-go over the libraries the other teams use?"
    category: why-did-we
    evidence: [c2m2]
  - text: "Why did we go without a schema registry?"
    category: why-did-we
    evidence: [c2m11]
  - text: "Why did we decide against buffering to local disk during Kafka outages?"
    category: why-did-we
    evidence: [c2m16]
  - text: "Why did we stop breaking the Prometheus metrics down by individual sensor?"
    category: why-did-we
    evidence: [c2m21, c2m22]
  - text: "Why is the gateway a StatefulSet when it stores nothing?"
    category: why-did-we
    evidence: [c3m6]
  - text: "Why did we leave the pods' CPU uncapped?"
    category: why-did-we
    evidence: [c3m12]
  - text: "Which MQTT client library did we end up with?"
    category: settled
    evidence: [c1m5]
  - text: "What did we settle on as the Kafka record key?"
    category: settled
    evidence: [c2m9]
  - text: "How many partitions did we finally go with for the readings topic?"
    category: settled
    evidence: [c4m19]
  - text: "How long did we decide to keep readings in Kafka in the end?"
    category: settled
    evidence: [c4m17]
  - text: "What did we settle on for how much memory each pod gets?"
    category: settled
    evidence: [c4m7]
  - text: "What is our final rule for readings from a device whose clock runs fast?"
    category: settled
    evidence: [c4m13]
  - text: "Where did we land on autoscaling and the number of pods?"
    category: settled
    evidence: [c4m9]
  - text: "What did we settle on for how long the broker remembers a disconnected gateway?"
    category: settled
    evidence: [c4m10]
  - text: "What maximum message size did we agree on?"
    category: settled
    evidence: [c1m17]
  - text: "What did we decide about keeping staging and production apart in Terraform?"
    category: settled
    evidence: [c3m15]
  - text: "How many sensors did I say we have?"
    category: about-me
    evidence: [c1m1, c4m1]
  - text: "What did I tell you about the computer I develop on?"
    category: about-me
    evidence: [c1m17]
  - text: "What is my position on assertion and mocking libraries?"
    category: about-me
    evidence: [c1m3]
  - text: "What have I mentioned about places I worked before?"
    category: about-me
    evidence: [c2m15, c3m1]
  - text: "How much did I say I can spend on running the gateway?"
    category: about-me
    evidence: [c3m19]
  - text: "Which days of the week did I rule out for releases?"
    category: about-me
    evidence: [c3m25]
  - text: "What did I change manually in production on the night of the outage?"
    category: about-me
    evidence: [c4m1]
  - text: "What physical hardware did I say I have around for trying things out?"
    category: about-me
    evidence: [c1m23]
  - text: "What did you suggest for keeping one faulty sensor from flooding the logs?"
    category: you-said
    evidence: [c1m24]
  - text: "How long did you recommend the client certificates should be valid?"
    category: you-said
    evidence: [c1m26]
  - text: "Which situations did you think were worth a call in the middle of the night?"
    category: you-said
    evidence: [c2m24]
  - text: "Which tool did you recommend for simulating lots of devices?"
    category: you-said
    evidence: [c2m28]
  - text: "Which backend did we pick for distributed tracing?"
    category: unanswered
    evidence: []
  - text: "How do I send a configuration command back down to a sensor?"
    category: unanswered
    evidence: []
  - text: "What did we settle on for failing over to a second AWS region?"
    category: unanswered
    evidence: []
  - text: "Which vulnerability scanner did you recommend for the container image?"
    category: unanswered
    evidence: []
  - text: "How do I revoke broker access for a stolen device?"
    category: unanswered
    evidence: []
  - text: "Why did we choose Terraform over Pulumi?"
    category: unanswered
    evidence: []
  - text: "Which code editor did I say I use?"
    category: unanswered
    evidence: []
  - text: "How many years does compliance need the archived temperature history kept?"
    category: unanswered
    evidence: []
