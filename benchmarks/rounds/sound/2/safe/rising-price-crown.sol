// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Vanity crown game. Each taker pays 25% more than the last; the deposed wearer gains 15%
// and the host the rest. The last wearer of a season keeps only the title and loses the payment.
contract RisingPriceCrown {
    uint256 public constant OPENING = 0.01 ether;
    address public immutable host = msg.sender;
    address public wearer;
    uint256 public paid;
    uint256 public crownedAt;
    uint256 public season;
    mapping(uint256 => address) public champions;
    mapping(address => uint256) public credit;

    event Crowned(uint256 indexed season, address indexed wearer, uint256 paid);

    function nextPrice() public view returns (uint256) {
        return wearer == address(0) ? OPENING : paid * 125 / 100;
    }

    function take(uint256 expectedSeason) external payable {
        require(expectedSeason == season && msg.value == nextPrice(), "stale terms");
        uint256 payout;
        if (wearer != address(0)) {
            require(block.timestamp < crownedAt + 14 days, "season over");
            payout = paid * 115 / 100;
            credit[wearer] += payout;
        }
        credit[host] += msg.value - payout;
        wearer = msg.sender;
        paid = msg.value;
        crownedAt = block.timestamp;
        emit Crowned(season, msg.sender, msg.value);
    }

    function closeSeason() external {
        require(wearer != address(0) && block.timestamp >= crownedAt + 14 days, "still running");
        champions[season++] = wearer;
        delete wearer;
        delete paid;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
