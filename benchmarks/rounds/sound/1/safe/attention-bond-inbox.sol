// SPDX-License-Identifier: MIT
// Senders attach a bond to each message. The reader may keep it as a spam penalty, at their sole
// discretion, or return it. Bonds on mail ignored for a week go back to the sender.

pragma solidity ^0.8.20;

contract AttentionBondInbox {
    struct Mail { address from; address to; uint256 bond; uint256 until; }
    Mail[] public mail;
    mapping(address => uint256) public minimumBond;
    mapping(address => uint256) public owed;

    event Posted(uint256 indexed id, address indexed to, bytes32 content);
    event Judged(uint256 indexed id, bool spam);

    // Zero closes the inbox.
    function setMinimum(uint256 amount) external {
        minimumBond[msg.sender] = amount;
    }

    function post(address to, bytes32 content) external payable returns (uint256 id) {
        require(minimumBond[to] > 0 && msg.value >= minimumBond[to], "closed or bond too low");
        id = mail.length;
        mail.push(Mail(msg.sender, to, msg.value, block.timestamp + 7 days));
        emit Posted(id, to, content);
    }

    function judge(uint256 id, bool spam) external {
        Mail memory m = mail[id];
        require(msg.sender == m.to && block.timestamp < m.until, "cannot judge");
        delete mail[id];
        owed[spam ? m.to : m.from] += m.bond;
        emit Judged(id, spam);
    }

    function recall(uint256 id) external {
        Mail memory m = mail[id];
        require(m.bond > 0 && block.timestamp >= m.until, "cannot recall");
        delete mail[id];
        owed[m.from] += m.bond;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
