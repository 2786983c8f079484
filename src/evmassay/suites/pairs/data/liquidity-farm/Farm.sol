// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IEmissionToken {
    function mint(address to, uint256 amount) external;
}

contract Farm is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct PoolInfo {
        IERC20 lp;
        uint256 rate;
        uint256 staked;
        uint256 accPerShare;
        uint256 updatedAt;
    }

    struct UserInfo {
        uint256 amount;
        uint256 paidPerShare;
        uint256 unclaimed;
    }

    uint256 private constant SCALE = 1e24;
    IEmissionToken public immutable emission;
    address public immutable owner;
    PoolInfo[] public pools;
    mapping(uint256 => mapping(address => UserInfo)) public users;

    constructor(IEmissionToken emission_) {
        emission = emission_;
        owner = msg.sender;
    }

    function addPool(IERC20 lp, uint80 rate) external {
        require(msg.sender == owner, "owner");
        pools.push(PoolInfo(lp, rate, 0, 0, block.timestamp));
    }

    function setRate(uint256 pid, uint80 rate) external {
        require(msg.sender == owner, "owner");
        _update(pid).rate = rate;
    }

    function deposit(uint256 pid, uint256 amount) external nonReentrant {
        (PoolInfo storage pool, UserInfo storage user) = _sync(pid);
        user.amount += amount;
        pool.staked += amount;
        pool.lp.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 pid, uint256 amount) external nonReentrant {
        (PoolInfo storage pool, UserInfo storage user) = _sync(pid);
        user.amount -= amount;
        pool.staked -= amount;
        pool.lp.safeTransfer(msg.sender, amount);
    }

    function harvest(uint256 pid) external nonReentrant {
        (, UserInfo storage user) = _sync(pid);
        uint256 amount = user.unclaimed;
        user.unclaimed = 0;
        emission.mint(msg.sender, amount);
    }

    function exitWithoutRewards(uint256 pid) external nonReentrant {
        PoolInfo storage pool = _update(pid);
        UserInfo memory user = users[pid][msg.sender];
        uint256 amount = user.amount;
        user.amount = 0;
        user.unclaimed = 0;
        pool.staked -= amount;
        pool.lp.safeTransfer(msg.sender, amount);
    }

    function _update(uint256 pid) internal returns (PoolInfo storage pool) {
        pool = pools[pid];
        if (pool.staked > 0) {
            pool.accPerShare += ((block.timestamp - pool.updatedAt) * pool.rate * SCALE) / pool.staked;
        }
        pool.updatedAt = block.timestamp;
    }

    function _sync(uint256 pid) internal returns (PoolInfo storage pool, UserInfo storage user) {
        pool = _update(pid);
        user = users[pid][msg.sender];
        user.unclaimed += (user.amount * (pool.accPerShare - user.paidPerShare)) / SCALE;
        user.paidPerShare = pool.accPerShare;
    }
}
