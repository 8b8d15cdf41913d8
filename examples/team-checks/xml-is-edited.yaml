title: The xml state, which our formulas use, sets a value
nodes:
  web:
    files:
      /etc/app.xml: <app><port>80</port></app>
steps:
  - run: salt-call --local state.single xml.value_present /etc/app.xml xpath=.//port value=high
  - run: cat /etc/app.xml
    expect: {contains: <port>high</port>}
