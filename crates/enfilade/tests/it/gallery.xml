<?xml version="1.0"?>
<bulletml type="vertical">
  <action label="top1">
    <repeat><times>999</times><action>
      <actionRef label="pair"><param>20 + $rand * 9</param><param>0.2</param></actionRef>
      <wait>11</wait>
    </action></repeat>
  </action>
  <action label="top2">
    <changeDirection><direction type="sequence">1</direction><term>400</term></changeDirection>
    <repeat><times>999</times><action>
      <fireRef label="lone"><param>0.25</param></fireRef>
      <wait>37</wait>
    </action></repeat>
  </action>
  <action label="pair">
    <fire><direction type="sequence">$1</direction><speed>$2</speed>
      <bulletRef label="drifter"><param>$rank * 90</param></bulletRef>
    </fire>
    <wait>14</wait>
    <fire><direction type="aim">0</direction><speed type="sequence">0.2</speed><bullet/></fire>
  </action>
  <fire label="lone">
    <direction type="relative">15</direction><speed>$1</speed>
    <bullet>
      <action><changeSpeed><speed type="relative">0.2</speed><term>30</term></changeSpeed></action>
      <actionRef label="linger"><param>20</param></actionRef>
    </bullet>
  </fire>
  <action label="linger">
    <repeat><times>2</times><action><wait>$1</wait><action/></action></repeat>
    <vanish/>
  </action>
  <bullet label="drifter"><action>
    <changeDirection><direction type="relative">$1</direction><term>20</term></changeDirection>
    <accel><horizontal>0.05</horizontal><vertical>0.1</vertical><term>18</term></accel>
    <wait>25</wait>
    <changeSpeed><speed>0.4</speed><term>15</term></changeSpeed>
    <fire><direction type="absolute">170</direction><bullet><speed>0.5</speed></bullet></fire>
    <actionRef label="linger"><param>12</param></actionRef>
  </action></bullet>
</bulletml>
