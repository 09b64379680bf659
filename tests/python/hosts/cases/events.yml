events:
  spec:
    time: t
    target: y
    events:
      orders: {time: at, keys: {a: customer}}
      moves: {delay: {hours: 2}}
    derive:
      home: {from: city, latest: {events: moves, columns: [a]}}
    encoders:
      - method: history
        events: orders
        columns: [a]
        statistics: [{min: x}, {max: x}, {std: x}, {last: x}, {first: x}]
        windows: [{rows: 3}, all]
        where: {status: [b, "A|", null], paid: true, x: {above: -1, below: 2.5e-05}}
      - {method: history, events: moves, columns: [home], statistics: [{mean: x}], half_life: {days: 2}}
  events: {orders: the_orders, moves: the_moves}
  as_of: "'2024-03-01'"

refit:
  spec:
    time: t
    weight: w
    codes: kept
    max_age: 2.5
    derive:
      band: {from: x, bins: {quantiles: 3}, special: [-9, 0.1]}
      exact: {from: x, bins: [0.1, 1735689600000000001]}
      hour: {from: at, part: hour, zone: Europe/Oslo}
    encoders: [{method: label, columns: [band, exact, hour]}]
  as_of: 12
  previous: the_previous
  allow_leak: true

kept_sums:
  spec: {codes: kept, encoders: [{method: labelcount, columns: [a]}]}
  previous: the_previous

fresh_sums:
  spec: {codes: fresh, encoders: [{method: labelcount, columns: [a]}]}

regular_question:
  events: the_orders
  question:
    entity: [shop, customer]
    time: at
    cut_offs: {first: "2024-01-01", every: {days: 7}}
    active: {days: 90}
    horizon: {weeks: 4}
    where: {status: [paid]}
    targets: {churned: no_event, orders: count, spend: {sum: amount}}

listed_question:
  events: the_orders
  question: {entity: a, time: t, cut_offs: [3, "2 + 2"], horizon: 2, until: 9, targets: {back: any_event}}
