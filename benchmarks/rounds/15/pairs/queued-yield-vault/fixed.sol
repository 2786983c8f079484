// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface ISavings {
    function deposit(uint256 assets) external;
    function withdraw(uint256 assets) external;
    /// @return Principal plus continuously accrued interest. Never decreases except by withdrawal.
    function assetsOf(address account) external view returns (uint256);
}

/// @notice Savings vault whose exits are priced on request and paid after a cooldown.
contract QueuedVault is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Request {
        address owner;
        uint64 readyAt;
        uint256 assets;
    }

    uint256 public constant COOLDOWN = 3 days;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable asset;
    ISavings public immutable savings;
    address public immutable keeper;

    uint256 public idle;
    uint256 public queuedAssets;
    uint256 public totalShares;
    uint256 public nextRequestId;
    mapping(address => uint256) public sharesOf;
    mapping(uint256 => Request) public requests;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Requested(uint256 indexed id, address indexed account, uint256 assets, uint256 shares);
    event Completed(uint256 indexed id, address to);

    constructor(IERC20 asset_, ISavings savings_, address keeper_) {
        asset = asset_;
        savings = savings_;
        keeper = keeper_;
    }

    function deposit(uint256 assets, uint256 minShares) external nonReentrant returns (uint256 shares) {
        shares = convertToShares(assets);
        require(shares > 0 && shares >= minShares, "too few shares");
        asset.pull(msg.sender, assets);
        idle += assets;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Deposited(msg.sender, assets, shares);
    }

    function requestExit(uint256 shares, uint256 minAssets) external nonReentrant returns (uint256 id) {
        uint256 assets = convertToAssets(shares);
        require(assets > 0 && assets >= minAssets, "too few assets");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queuedAssets += assets;
        id = nextRequestId++;
        requests[id] = Request(msg.sender, uint64(block.timestamp + COOLDOWN), assets);
        emit Requested(id, msg.sender, assets, shares);
    }

    function completeExit(uint256 id, address to) external nonReentrant {
        Request memory r = requests[id];
        require(r.owner == msg.sender && to != address(0), "bad request");
        require(block.timestamp >= r.readyAt, "cooling down");
        delete requests[id];
        if (idle < r.assets) {
            savings.withdraw(r.assets - idle);
            idle = r.assets;
        }
        idle -= r.assets;
        queuedAssets -= r.assets;
        asset.push(to, r.assets);
        emit Completed(id, to);
    }

    function invest(uint256 assets) external nonReentrant {
        require(msg.sender == keeper, "not keeper");
        require(assets + queuedAssets <= idle, "exceeds free cash");
        idle -= assets;
        asset.invoke(abi.encodeWithSignature("approve(address,uint256)", address(savings), assets));
        savings.deposit(assets);
    }

    function totalAssets() public view returns (uint256) {
        return idle + savings.assetsOf(address(this)) - queuedAssets;
    }

    function convertToShares(uint256 assets) public view returns (uint256) {
        return (assets * (totalShares + VIRTUAL_SHARES)) / (totalAssets() + 1);
    }

    function convertToAssets(uint256 shares) public view returns (uint256) {
        return (shares * (totalAssets() + 1)) / (totalShares + VIRTUAL_SHARES);
    }
}
