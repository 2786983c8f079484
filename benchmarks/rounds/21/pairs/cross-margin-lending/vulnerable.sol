// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceOracle {
    /// Value of `amount` of `asset` in units of the loan token.
    function valueOf(address asset, uint256 amount) external view returns (uint256);
}

contract MarginLender {
    uint256 public constant MAX_ASSETS = 8;
    IERC20 public immutable loanToken;
    IPriceOracle public immutable oracle;
    address public immutable treasury;

    mapping(address => uint256) public factorBps;
    mapping(address => uint256) public debt;
    mapping(address => mapping(address => uint256)) public collateral;
    mapping(address => mapping(address => bool)) public enabled;
    mapping(address => address[]) internal accountAssets;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 loanToken_, IPriceOracle oracle_) {
        loanToken = loanToken_;
        oracle = oracle_;
        treasury = msg.sender;
    }

    function listAsset(address asset, uint256 factor) external {
        require(msg.sender == treasury, "not treasury");
        require(asset != address(loanToken) && factor > 0 && factor <= 8000, "bad listing");
        factorBps[asset] = factor;
    }

    function withdrawLiquidity(uint256 amount) external nonReentrant {
        require(msg.sender == treasury, "not treasury");
        require(loanToken.transfer(treasury, amount), "transfer failed");
    }

    function enableCollateral(address[] calldata assets) external nonReentrant {
        require(accountAssets[msg.sender].length + assets.length <= MAX_ASSETS, "too many");
        for (uint256 i; i < assets.length; ++i) {
            require(factorBps[assets[i]] != 0, "not listed");
            require(!enabled[msg.sender][assets[i]], "already enabled");
        }
        for (uint256 i; i < assets.length; ++i) {
            enabled[msg.sender][assets[i]] = true;
            accountAssets[msg.sender].push(assets[i]);
        }
    }

    function deposit(address asset, uint256 amount) external nonReentrant {
        require(factorBps[asset] != 0, "not listed");
        require(IERC20(asset).transferFrom(msg.sender, address(this), amount), "transfer failed");
        collateral[msg.sender][asset] += amount;
    }

    function withdraw(address asset, uint256 amount) external nonReentrant {
        require(factorBps[asset] != 0, "not listed");
        collateral[msg.sender][asset] -= amount;
        require(debt[msg.sender] <= borrowLimit(msg.sender), "unhealthy");
        require(IERC20(asset).transfer(msg.sender, amount), "transfer failed");
    }

    function borrow(uint256 amount) external nonReentrant {
        debt[msg.sender] += amount + (amount + 199) / 200;
        require(debt[msg.sender] <= borrowLimit(msg.sender), "unhealthy");
        require(loanToken.transfer(msg.sender, amount), "transfer failed");
    }

    function repay(uint256 amount) external nonReentrant {
        debt[msg.sender] -= amount;
        require(loanToken.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function liquidate(address account, address asset, uint256 seize) external nonReentrant {
        require(debt[account] > borrowLimit(account), "healthy");
        require(enabled[account][asset], "not collateral");
        uint256 cost = oracle.valueOf(asset, seize) * 95 / 100 + 1;
        debt[account] -= cost;
        collateral[account][asset] -= seize;
        require(loanToken.transferFrom(msg.sender, address(this), cost), "transfer failed");
        require(IERC20(asset).transfer(msg.sender, seize), "transfer failed");
    }

    function borrowLimit(address account) public view returns (uint256 limit) {
        address[] storage assets = accountAssets[account];
        for (uint256 i; i < assets.length; ++i) {
            address asset = assets[i];
            limit += oracle.valueOf(asset, collateral[account][asset]) * factorBps[asset] / 10_000;
        }
    }
}
