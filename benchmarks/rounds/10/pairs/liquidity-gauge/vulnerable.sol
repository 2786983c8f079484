// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract LiquidityGauge {
    using SafeTransfer for IERC20;

    IERC20 public immutable lp;
    IERC20 public immutable reward;
    uint256 public totalSupply;
    uint256 public rate;
    uint256 public finish;
    uint256 public updatedAt;
    uint256 public index;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public userIndex;
    mapping(address => uint256) public accrued;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IERC20 l, IERC20 r) {
        lp = l;
        reward = r;
    }

    function notify(uint256 amount) external onlyOwner {
        _advance();
        reward.safeTransferFrom(msg.sender, address(this), amount);
        uint256 left = finish > block.timestamp ? (finish - block.timestamp) * rate : 0;
        rate = (amount + left) / 7 days;
        updatedAt = block.timestamp;
        finish = block.timestamp + 7 days;
    }

    function stake(uint256 amount) external {
        _checkpoint(msg.sender);
        lp.safeTransferFrom(msg.sender, address(this), amount);
        totalSupply += amount;
        balanceOf[msg.sender] += amount;
        emit Transfer(address(0), msg.sender, amount);
    }

    function unstake(uint256 amount) external {
        _checkpoint(msg.sender);
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        lp.safeTransfer(msg.sender, amount);
        emit Transfer(msg.sender, address(0), amount);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function claim() external {
        _checkpoint(msg.sender);
        uint256 amount = accrued[msg.sender];
        accrued[msg.sender] = 0;
        reward.safeTransfer(msg.sender, amount);
    }

    function _move(address from, address to, uint256 amount) internal {
        require(to != address(0), "zero address");
        _checkpoint(from);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _advance() internal {
        uint256 t = block.timestamp < finish ? block.timestamp : finish;
        if (totalSupply > 0) {
            index += ((t - updatedAt) * rate * 1e18) / totalSupply;
        } else {
            finish += t > updatedAt ? block.timestamp - updatedAt : 0;
            t = block.timestamp < finish ? block.timestamp : finish;
        }
        updatedAt = t;
    }

    function _checkpoint(address user) internal {
        _advance();
        accrued[user] += (balanceOf[user] * (index - userIndex[user])) / 1e18;
        userIndex[user] = index;
    }
}
