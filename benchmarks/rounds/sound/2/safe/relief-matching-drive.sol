// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Matched giving. Donors and the sponsor lose their ether on purpose and the charity gains it.
// Gifts are locked until the end, so the same ether cannot be recycled to draw the match twice.
contract ReliefMatchingDrive {
    address public immutable sponsor;
    address public immutable charity;
    uint256 public immutable endsAt;
    uint256 public immutable capPerDonor;
    uint256 public matchLeft;
    uint256 public raised;
    mapping(address => uint256) public matched;
    mapping(address => uint256) public credit;

    event Donated(address indexed donor, uint256 gift, uint256 added);

    constructor(address charity_, uint256 cap) payable {
        require(charity_ != address(0) && cap > 0 && msg.value > 0, "bad terms");
        sponsor = msg.sender;
        charity = charity_;
        capPerDonor = cap;
        matchLeft = msg.value;
        endsAt = block.timestamp + 21 days;
    }

    function donate(uint256 minMatch) external payable {
        require(block.timestamp < endsAt && msg.value > 0, "bad gift");
        uint256 added = capPerDonor - matched[msg.sender];
        if (added > msg.value) added = msg.value;
        if (added > matchLeft) added = matchLeft;
        require(added >= minMatch, "match ran out");
        matched[msg.sender] += added;
        matchLeft -= added;
        raised += msg.value + added;
        emit Donated(msg.sender, msg.value, added);
    }

    function close() external {
        require(block.timestamp >= endsAt, "running");
        credit[charity] += raised;
        credit[sponsor] += matchLeft;
        raised = 0;
        matchLeft = 0;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
