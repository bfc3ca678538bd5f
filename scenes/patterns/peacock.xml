<?xml version="1.0" encoding="UTF-8"?>
<bulletml type="vertical">
  <action label="top">
    <repeat><times>99</times><action>
      <actionRef label="tail"><param>9</param><param>7.4</param></actionRef>
      <wait>25</wait>
      <actionRef label="tail"><param>8</param><param>5.2</param></actionRef>
      <wait>70</wait>
    </action></repeat>
  </action>

  <action label="tail">
    <fire><direction type="absolute">-5 * ($1 - 1)</direction><bulletRef label="quill"><param>$2</param></bulletRef></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">10</direction><bulletRef label="quill"><param>$2</param></bulletRef></fire>
    </action></repeat>
  </action>

  <bullet label="quill">
    <speed>$1 * 1.5</speed>
    <action>
      <changeSpeed><speed>0</speed><term>100</term></changeSpeed>
      <repeat><times>12</times><action>
        <wait>6</wait>
        <fire><direction type="relative">0</direction><speed>0.1</speed><bulletRef label="fading"><param>90</param></bulletRef></fire>
      </action></repeat>
      <wait>28</wait>
      <repeat><times>18</times><action>
        <fire><direction type="sequence">20</direction><speed>0.55</speed><bulletRef label="fading"><param>85</param></bulletRef></fire>
      </action></repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="fading"><action><wait>$1</wait><vanish/></action></bullet>
</bulletml>
