// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Local money backed by ETH that loses 1% at each 30-day boundary, to keep it moving.
/// What melts away goes to the town fund. Balances are units of a falling index.
contract DemurrageTownScrip {
    uint256 private constant ONE = 1e27;
    uint256 public constant MAX_PERIODS = 600;
    address public immutable townFund = msg.sender;
    uint256 public immutable launch = block.timestamp;
    uint256 public totalUnits;
    uint256 public reserve;
    mapping(address => uint256) public units;

    event Paid(address indexed from, address indexed to, uint256 units);

    function index() public view returns (uint256 value) {
        uint256 n = (block.timestamp - launch) / 30 days;
        if (n > MAX_PERIODS) n = MAX_PERIODS;
        value = ONE;
        for (uint256 factor = (ONE * 99) / 100; n > 0; n >>= 1) {
            if (n & 1 == 1) value = (value * factor) / ONE;
            factor = (factor * factor) / ONE;
        }
    }

    function worth(address who) external view returns (uint256) {
        return (units[who] * index()) / ONE;
    }

    function mint() external payable {
        uint256 minted = (msg.value * ONE) / index();
        require(minted > 0, "nothing");
        units[msg.sender] += minted;
        totalUnits += minted;
        reserve += msg.value;
    }

    function pay(address to, uint256 amount) external {
        require(to != address(0) && to != address(this), "recipient");
        units[msg.sender] -= amount;
        units[to] += amount;
        emit Paid(msg.sender, to, amount);
    }

    function redeem(uint256 amount) external {
        uint256 value = (amount * index()) / ONE;
        units[msg.sender] -= amount;
        totalUnits -= amount;
        reserve -= value;
        _send(msg.sender, value);
    }

    function collectDemurrage() external {
        uint256 needed = (totalUnits * index() + ONE - 1) / ONE;
        require(reserve > needed, "nothing melted");
        uint256 melted = reserve - needed;
        reserve = needed;
        _send(townFund, melted);
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
