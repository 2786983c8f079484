// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Anti-spam inbox. A sender attaches a bond, which the recipient may keep at will within a week.
// Senders of unwanted mail lose the bond on purpose; untouched bonds go back to the sender.
contract AttentionBondInbox {
    struct Letter { address from; address to; uint256 bond; uint256 expires; }

    uint256 public count;
    mapping(uint256 => Letter) public letters;
    mapping(address => uint256) public minimumBond;
    mapping(address => uint256) public credit;

    event Posted(uint256 indexed id, address indexed to, bytes32 contentHash);

    function setMinimum(uint256 amount) external {
        minimumBond[msg.sender] = amount;
    }

    function post(address to, bytes32 contentHash) external payable returns (uint256 id) {
        require(minimumBond[to] > 0, "inbox closed");
        require(msg.value >= minimumBond[to], "bond too small");
        id = ++count;
        letters[id] = Letter(msg.sender, to, msg.value, block.timestamp + 7 days);
        emit Posted(id, to, contentHash);
    }

    function judge(uint256 id, bool spam) external {
        Letter memory l = letters[id];
        require(msg.sender == l.to && block.timestamp < l.expires, "cannot judge");
        delete letters[id];
        credit[spam ? l.to : l.from] += l.bond;
    }

    function reclaim(uint256 id) external {
        Letter memory l = letters[id];
        require(l.bond > 0 && block.timestamp >= l.expires, "cannot reclaim");
        delete letters[id];
        credit[l.from] += l.bond;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
