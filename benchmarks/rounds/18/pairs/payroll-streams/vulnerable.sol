// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Prefunded salary streams. Pay is earned by the second.
contract Payroll {
    using SafeERC20 for IERC20;

    struct Stream {
        address employer;
        address employee;
        uint256 rate;
        uint256 deposit;
        uint256 earned;
        uint256 updatedAt;
        bool active;
    }

    IERC20 public immutable token;
    uint256 public streamCount;
    mapping(uint256 => Stream) public streams;

    event Opened(uint256 indexed id, address indexed employer, address indexed employee, uint256 rate);
    event RateChanged(uint256 indexed id, uint256 rate);
    event Paid(uint256 indexed id, address to, uint256 amount);
    event Cancelled(uint256 indexed id, uint256 refund);

    modifier onlyEmployer(uint256 id) {
        require(streams[id].employer == msg.sender, "not employer");
        require(streams[id].active, "inactive");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address employee, uint128 rate, uint256 deposit) external returns (uint256 id) {
        require(employee != address(0) && rate > 0, "bad stream");
        id = ++streamCount;
        streams[id] = Stream(msg.sender, employee, rate, deposit, 0, block.timestamp, true);
        token.safeTransferFrom(msg.sender, address(this), deposit);
        emit Opened(id, msg.sender, employee, rate);
    }

    /// @dev A stream that runs dry is paused until it is topped up.
    function topUp(uint256 id, uint256 amount) external onlyEmployer(id) {
        Stream storage s = streams[id];
        _settle(s);
        s.deposit += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function setRate(uint256 id, uint128 rate) external onlyEmployer(id) {
        require(rate > 0, "zero rate");
        Stream storage s = streams[id];
        s.rate = rate;
        emit RateChanged(id, rate);
    }

    function cancel(uint256 id) external onlyEmployer(id) {
        Stream storage s = streams[id];
        _settle(s);
        uint256 refund = s.deposit;
        s.deposit = 0;
        s.active = false;
        token.safeTransfer(msg.sender, refund);
        emit Cancelled(id, refund);
    }

    function collect(uint256 id, address to) external {
        Stream storage s = streams[id];
        require(msg.sender == s.employee, "not employee");
        _settle(s);
        uint256 amount = s.earned;
        s.earned = 0;
        token.safeTransfer(to, amount);
        emit Paid(id, to, amount);
    }

    function collectable(uint256 id) external view returns (uint256) {
        return streams[id].earned + _accrued(streams[id]);
    }

    function _accrued(Stream storage s) internal view returns (uint256) {
        uint256 amount = (block.timestamp - s.updatedAt) * s.rate;
        return amount > s.deposit ? s.deposit : amount;
    }

    function _settle(Stream storage s) internal {
        uint256 amount = _accrued(s);
        s.deposit -= amount;
        s.earned += amount;
        s.updatedAt = block.timestamp;
    }
}
